package shaderstat.reports.dashboard;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

/**
 * Writes the site of a database.
 *
 * @param build tells this build of the program from every other, so that what another one wrote is written again
 */
public record Dashboard(Path db, Catalogue catalogue, String build) {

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
            SiteAssets.writeTo(site);
            List<Track> tracks = Track.allOf(runs);
            List<PageScope> scopes = new ArrayList<>();
            for (Track track : tracks) {
                PageScope scope = PageScope.whole(new NightFiles(store, site, build + catalogue, track).follow());
                writeTrack(site, scope);
                scopes.add(scope);
            }
            writeFront(site, scopes, Track.current(tracks));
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

    private static void writeTrack(Site site, PageScope scope) throws IOException {
        List<PageScope> apps = scope.apps();
        for (PageScope app : apps) {
            site.write(app.csv(), TrendCsv.of(List.of(app)));
            site.write(app.page(), SitePages.app(app, scope).html());
        }
        site.write(SiteAddresses.shaderIndex(scope.track()), DataScript.of(ShaderIndex.of(scope)));
        site.write(scope.csv(), TrendCsv.of(List.of(scope)));
        site.write(scope.page(), SitePages.track(scope, apps).html());
    }

    private static void writeFront(Site site, List<PageScope> scopes, List<Track> currentTracks) throws IOException {
        List<PageScope> current = new ArrayList<>();
        List<PageScope> others = new ArrayList<>();
        scopes.forEach(scope -> (currentTracks.contains(scope.track()) ? current : others).add(scope));
        List<Track> searched = Stream.concat(current.stream(), others.stream())
                .map(PageScope::track)
                .toList();
        site.write(SiteAddresses.SHADERS_PAGE, ShadersPage.of(searched).html());
        site.write(SiteAddresses.FRONT_CSV, TrendCsv.of(scopes));
        site.write(SiteAddresses.FRONT_PAGE, SitePages.front(current, others).html());
    }
}
