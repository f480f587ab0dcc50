package shaderstat.reports.dashboard;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Uncompared;
import shaderstat.stats.Statistic.Direction;

/**
 * What the site needs of the {@link Diff} between a run and an earlier one. It is small enough to keep for every run,
 * so that a rebuild loads only new runs.
 *
 * @param report the address of the full report; empty where the runs had nothing in common
 * @param firstFailure the name of a shader that stopped compiling, or empty
 * @param apps those with a compared shader, sorted
 * @param reshapedApps those that gained or lost a shader, sorted
 */
record NightChange(
        String report,
        Counts counts,
        String firstFailure,
        List<String> apps,
        List<String> reshapedApps,
        List<Move> moves) {

    record Counts(int compared, int affected, int added, int removed, int newlyFailing) {}

    /**
     * One statistic, summed over the shaders that both runs compiled.
     *
     * @param byApp in the order of the step's apps
     * @param worstShader the one that was hurt most for its size, or empty
     */
    record Move(
            String key,
            String name,
            Direction direction,
            int hurt,
            String worstShader,
            Change total,
            List<Change> byApp) {
        Movement outcome() {
            return total.outcome(direction);
        }
    }

    /** Between runs that cannot be compared, which counts as a whole new corpus. */
    static NightChange unrelated(int shadersBefore, int shadersAfter) {
        return new NightChange(
                "", new Counts(0, 0, shadersAfter, shadersBefore, 0), "", List.of(), List.of(), List.of());
    }

    static NightChange of(Diff diff, String report) {
        Uncompared rest = diff.uncompared();
        SortedSet<String> reshaped = new TreeSet<>();
        Stream.concat(rest.onlyBefore().stream(), rest.onlyAfter().stream()).forEach(row -> reshaped.add(row.app()));
        return new NightChange(
                report,
                new Counts(
                        diff.compared(),
                        diff.affected(),
                        rest.onlyAfter().size(),
                        rest.onlyBefore().size(),
                        rest.newlyFailing().size()),
                rest.newlyFailing().isEmpty()
                        ? ""
                        : rest.newlyFailing().get(0).compiled().name(),
                diff.apps().stream().map(app -> app.name()).toList(),
                List.copyOf(reshaped),
                diff.statistics().stream().map(each -> move(diff, each)).toList());
    }

    private static Move move(Diff diff, StatisticDiff statistic) {
        int[] worst = Ranking.top(statistic.hurt(), statistic::relativeSize, 1);
        return new Move(
                statistic.statistic().key(),
                statistic.name(),
                statistic.direction(),
                statistic.total().hurt(),
                worst.length == 0 ? "" : diff.name(worst[0]),
                statistic.total().all(),
                diff.apps().stream().map(app -> statistic.in(app).all()).toList());
    }

    /** A statistic's sums in an app, or in total for a null app. Null if no shader there has it in both runs. */
    @Nullable
    Change change(String key, @Nullable String app) {
        int index = app == null ? 0 : Collections.binarySearch(apps, app);
        for (Move move : index < 0 ? List.<Move>of() : moves) {
            if (move.key().equals(key)) {
                return app == null ? move.total() : move.byApp().get(index);
            }
        }
        return null;
    }

    /** Whether shaders were added or removed in an app, or anywhere for a null app. */
    boolean reshapes(@Nullable String app) {
        return app == null ? counts.added() + counts.removed() > 0 : Collections.binarySearch(reshapedApps, app) >= 0;
    }
}
