package shaderstat.reports.dashboard;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

/**
 * Writes the site of a database.
 *
 * @param version the program's, so that reports which an older one wrote are written again
 */
public record Dashboard(Path db, Catalogue catalogue, String version) {

    /** What a build did. {@code written} counts the files that were new or different. */
    public record Result(Path frontPage, int runs, int written) {
        public String describe() {
            return "Wrote " + Figures.count(written, "file") + " for " + Figures.count(runs, "run") + ".";
        }
    }

    /** With no {@code branches}, all are shown. */
    public Result write(Path folder, List<String> branches) throws IOException {
        try (Store store = Store.open(db, catalogue)) {
            List<StoredRun> runs = choose(store.runs(), branches);
            Site site = new Site(folder);
            site.requireWritable(SiteAddresses.FRONT_PAGE);
            List<Scope> tracks = tracks(runs, new NightChangeCache(store, site, version + catalogue));
            for (Scope track : tracks) {
                writeTrack(site, track);
            }
            site.write(SiteAddresses.FRONT_CSV, TrendCsv.of(tracks));
            site.write(SiteAddresses.FRONT_PAGE, SitePages.front(tracks).html());
            site.finish();
            return new Result(folder.resolve(SiteAddresses.FRONT_PAGE), runs.size(), site.written());
        }
    }

    private List<StoredRun> choose(List<StoredRun> all, List<String> branches) {
        List<StoredRun> whole =
                all.stream().filter(run -> run.info().isHistory()).toList();
        if (whole.isEmpty()) {
            throw new InputException(db + ": has no run to show"
                    + (all.isEmpty() ? "" : "; shards and the runs of compare are left out"));
        }
        Set<String> known =
                whole.stream().map(run -> run.info().origin().branch()).collect(Collectors.toCollection(TreeSet::new));
        for (String branch : branches) {
            if (!known.contains(branch)) {
                throw new InputException(db + ": has no run of branch '" + branch + "'", branch, known);
            }
        }
        return whole.stream()
                .filter(run -> branches.isEmpty()
                        || branches.contains(run.info().origin().branch()))
                .toList();
    }

    /** Those with the most runs first, which puts the nightly ones before merge requests. */
    private static List<Scope> tracks(List<StoredRun> runs, NightChangeCache steps) throws IOException {
        Map<String, List<StoredRun>> byTrack = runs.stream()
                .collect(Collectors.groupingBy(run -> Track.idOf(run.info()), TreeMap::new, Collectors.toList()));
        boolean severalBackends =
                runs.stream().map(run -> run.info().backend()).distinct().count() > 1;
        List<Scope> tracks = new ArrayList<>();
        for (List<StoredRun> ofTrack : byTrack.values()) {
            tracks.add(Scope.of(Track.of(ofTrack, severalBackends, steps), null));
        }
        tracks.sort(Comparator.comparingInt(scope -> -scope.track().nights().size()));
        return tracks;
    }

    private static void writeTrack(Site site, Scope scope) throws IOException {
        Track track = scope.track();
        List<Scope> apps =
                track.apps().stream().map(app -> Scope.of(track, app)).toList();
        for (Scope app : apps) {
            site.write(SiteAddresses.csv(app), TrendCsv.of(List.of(app)));
            site.write(SiteAddresses.page(app), SitePages.app(app, scope).html());
        }
        site.write(SiteAddresses.csv(scope), TrendCsv.of(List.of(scope)));
        site.write(SiteAddresses.page(scope), SitePages.track(scope, apps).html());
    }
}
