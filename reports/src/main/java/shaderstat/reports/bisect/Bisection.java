package shaderstat.reports.bisect;

import java.util.List;
import java.util.Optional;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.stats.Statistic;

/**
 * What each difference between two runs' revisions accounts for.
 *
 * @param shares the largest part of the first statistic's change first
 * @param shaders how many were compiled
 * @param revisions under how many revisions
 */
public record Bisection(
        Diff whole,
        List<StatisticDiff> statistics,
        List<Share> shares,
        List<Culprits> culprits,
        int shaders,
        int revisions) {
    /**
     * One difference.
     *
     * @param deltas its part of the change in each statistic's total
     * @param affectedAlone how many shaders it affects with no other difference applied
     */
    public record Share(String difference, List<Double> deltas, int affectedAlone) {}

    /**
     * The smallest sets of differences, each of which fails a gate.
     *
     * @param proven whether every smaller set was tried
     */
    public record Culprits(String rule, List<List<String>> sets, boolean proven) {}

    /** The difference that does the first statistic most harm, if any does. */
    Optional<Share> worst() {
        Statistic.Direction direction = statistics.get(0).direction();
        return shares.stream()
                .filter(share -> new Change(0, share.deltas.get(0)).outcome(direction) == Movement.WORSE)
                .findFirst();
    }
}
