package shaderstat.reports.dashboard;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import shaderstat.stats.RunInfo;
import shaderstat.stats.history.Standing;
import shaderstat.stats.store.NameClaim;
import shaderstat.stats.store.StoredRun;

/**
 * The runs of one back end, GPU, branch and {@link Standing}, oldest first: one line of a chart.
 *
 * @param shortName what its addresses are made from, which unlike its name does not depend on the other tracks
 */
record Track(String id, String name, String shortName, Standing standing, List<Night> nights) {
    /** A track that has had no run for this long while others have is taken to be over. A weekly one is not. */
    private static final Duration DORMANT_AFTER = Duration.ofDays(8);

    /** Those of commits first, and then those with the most runs. {@code runs} are oldest first. */
    static List<Track> allOf(List<StoredRun> runs) {
        List<RunInfo> infos = runs.stream().map(StoredRun::info).toList();
        Map<String, List<StoredRun>> byId = new TreeMap<>();
        for (StoredRun run : runs) {
            Standing standing = Standing.of(run.info(), infos);
            byId.computeIfAbsent(id(run.info(), standing), unused -> start(run.info(), standing, byId))
                    .add(run);
        }
        boolean severalBackends =
                infos.stream().map(RunInfo::backend).distinct().count() > 1;
        List<Track> tracks = new ArrayList<>();
        byId.forEach((id, own) -> {
            RunInfo newest = own.get(own.size() - 1).info();
            Standing standing = Standing.of(newest, infos);
            tracks.add(new Track(
                    id, name(newest, standing, severalBackends), name(newest, standing, false), standing, nights(own)));
        });
        tracks.sort(Comparator.comparing((Track track) -> track.standing != Standing.COMMITTED)
                .thenComparingInt(track -> -track.nights.size()));
        return tracks;
    }

    private static String id(RunInfo run, Standing standing) {
        String id = run.backend() + "\0" + run.gpu() + "\0" + run.origin().branch();
        return standing == Standing.COMMITTED ? id : id + "\0" + standing.label();
    }

    /** Uncommitted edits set out from their branch's last run, so that the first of them has a step too. */
    private static List<StoredRun> start(RunInfo first, Standing standing, Map<String, List<StoredRun>> byId) {
        List<StoredRun> committed = byId.get(id(first, Standing.COMMITTED));
        return new ArrayList<>(
                standing == Standing.MODIFIED && committed != null
                        ? List.of(committed.get(committed.size() - 1))
                        : List.of());
    }

    private static String name(RunInfo info, Standing standing, boolean nameBackend) {
        String backend = nameBackend || info.gpu().isEmpty() ? info.backend() : "";
        List<String> parts =
                new ArrayList<>(List.of(info.gpu(), backend, info.origin().branch(), standing.label()));
        parts.removeIf(String::isEmpty);
        return String.join(" · ", parts);
    }

    private static List<Night> nights(List<StoredRun> runs) {
        Set<String> names = runs.stream().map(run -> run.info().name()).collect(Collectors.toSet());
        List<Night> nights = new ArrayList<>();
        for (StoredRun run : runs) {
            String plain = NameClaim.withinBranch(
                    run.info().name(), run.info().origin().branch());
            nights.add(new Night(run, names.contains(plain) ? run.info().name() : plain));
        }
        return nights;
    }

    /** The tracks that the front page is about: those that still run, less any of merge requests or of part of the corpus. */
    static List<Track> current(List<Track> tracks) {
        List<Track> own = tracks.stream()
                .filter(track -> track.standing == Standing.COMMITTED || track.standing == Standing.MODIFIED)
                .toList();
        List<Track> candidates = own.isEmpty() ? tracks : own;
        Instant newest = candidates.stream()
                .map(Track::time)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return candidates.stream()
                .filter(track -> track.time().isAfter(newest.minus(DORMANT_AFTER)) && !track.isSuperseded(tracks))
                .toList();
    }

    /** Uncommitted edits are history once their branch has a later run of a commit. */
    private boolean isSuperseded(List<Track> tracks) {
        String committed = id(newest().info(), Standing.COMMITTED);
        return standing == Standing.MODIFIED
                && tracks.stream()
                        .anyMatch(other ->
                                other.id.equals(committed) && other.time().isAfter(time()));
    }

    Night newest() {
        return nights.get(nights.size() - 1);
    }

    private Instant time() {
        return newest().info().time();
    }

    /** The commits between two of its nights. */
    String commits(int from, int night) {
        return night == 0
                ? nights.get(0).info().origin().shortCommit()
                : nights.get(night).commitsSince(nights.get(from));
    }
}
