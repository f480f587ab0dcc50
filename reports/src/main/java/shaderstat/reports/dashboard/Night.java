package shaderstat.reports.dashboard;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.StoredRun;

/**
 * One run of a {@link Track}.
 *
 * @param step from the run before; the first run has none
 * @param mark the few characters that name it on a chart: its commit, or its name where the commit is not new
 */
record Night(StoredRun run, @Nullable NightChange step, String date, String mark) {
    private static final int COMMIT_CHARS = 7;
    private static final int NAME_CHARS = 18;

    static Night of(StoredRun run, @Nullable StoredRun before, @Nullable NightChange step) {
        RunInfo info = run.info();
        String commit = info.origin().commit();
        boolean newCommit = !commit.isEmpty()
                && (before == null || !commit.equals(before.info().origin().commit()));
        String mark = newCommit ? commit : info.name();
        return new Night(
                run,
                step,
                LocalDate.ofInstant(info.time(), ZoneOffset.UTC).toString(),
                mark.substring(0, Math.min(mark.length(), newCommit ? COMMIT_CHARS : NAME_CHARS)));
    }

    RunInfo info() {
        return run.info();
    }

    int failed() {
        return run.shaders() - run.ok();
    }

    /** The address of its report as seen through {@code up}, or null if it has none. */
    @Nullable
    String report(String up) {
        return step == null || step.report().isEmpty() ? null : up + step.report();
    }

    /** Its name, date and commit. */
    String caption() {
        String commit = info().origin().shortCommit();
        return info().name() + " · " + date + (commit.isEmpty() ? "" : " · " + commit);
    }

    /** How its corpus differs from the run's before, or empty. */
    String corpusChange() {
        List<String> parts = new ArrayList<>();
        if (step != null && step.counts().added() > 0) {
            parts.add(Figures.count(step.counts().added(), "shader") + " added");
        }
        if (step != null && step.counts().removed() > 0) {
            parts.add(Figures.count(step.counts().removed(), "shader") + " removed");
        }
        return String.join(", ", parts);
    }
}
