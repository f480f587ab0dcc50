package shaderstat.reports.dashboard;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.StoredRun;

/**
 * The runs of one back end, GPU and branch, oldest first: one line of a chart.
 *
 * @param week the step to the newest run from a week before it, or from the first run of a younger track
 * @param statistics the latest move of each by its key, in the order of reports
 */
record Track(
        String id,
        String name,
        List<Night> nights,
        @Nullable NightChange week,
        Map<String, NightChange.Move> statistics) {
    /** Half a day short, since a nightly job does not start at the same minute every night. */
    private static final Duration WEEK = Duration.ofDays(7).minusHours(12);

    static String idOf(RunInfo run) {
        return run.backend() + "\0" + run.gpu() + "\0" + run.origin().branch();
    }

    static Track of(List<StoredRun> runs, boolean nameBackend, NightChangeCache steps) throws IOException {
        List<Night> nights = new ArrayList<>(List.of(Night.of(runs.get(0), null, null)));
        for (int i = 1; i < runs.size(); i++) {
            StoredRun run = runs.get(i);
            NightChange step = steps.between(
                    runs.get(i - 1), run, SiteAddresses.nightReport(run.info().name()));
            nights.add(Night.of(run, runs.get(i - 1), step));
        }
        Map<String, NightChange.Move> statistics = new LinkedHashMap<>();
        for (int i = nights.size() - 1; i > 0; i--) {
            NightChange step = nights.get(i).step();
            for (NightChange.Move move : step == null ? List.<NightChange.Move>of() : step.moves()) {
                statistics.putIfAbsent(move.key(), move);
            }
        }
        RunInfo info = runs.get(0).info();
        return new Track(idOf(info), name(info, nameBackend), nights, week(nights, steps), statistics);
    }

    private static String name(RunInfo info, boolean nameBackend) {
        String backend = nameBackend || info.gpu().isEmpty() ? info.backend() : "";
        List<String> parts =
                new ArrayList<>(List.of(info.gpu(), backend, info.origin().branch()));
        parts.removeIf(String::isEmpty);
        return String.join(" · ", parts);
    }

    private static @Nullable NightChange week(List<Night> nights, NightChangeCache steps) throws IOException {
        Night newest = nights.get(nights.size() - 1);
        Instant weekAgo = newest.info().time().minus(WEEK);
        int baseline = nights.size() - 1;
        while (baseline > 0 && nights.get(baseline).info().time().isAfter(weekAgo)) {
            baseline--;
        }
        if (baseline >= nights.size() - 2) {
            return newest.step();
        }
        return steps.between(
                nights.get(baseline).run(),
                newest.run(),
                SiteAddresses.weekReport(newest.info().name()));
    }

    Night newest() {
        return nights.get(nights.size() - 1);
    }

    /** The apps that the newest run shares with the one before. */
    List<String> apps() {
        NightChange step = newest().step();
        return step == null ? List.of() : step.apps();
    }
}
