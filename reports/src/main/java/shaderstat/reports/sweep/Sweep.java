package shaderstat.reports.sweep;

import java.util.List;
import shaderstat.stats.Statistic;

/**
 * The totals at each point of a grid, on one GPU.
 *
 * @param base the point that percentages are taken from
 * @param shaders how many are in the totals: those that compile at every point
 * @param estimated whether the figures are the built-in model's
 */
public record Sweep(
        String gpu,
        List<String> options,
        List<Statistic> statistics,
        List<Point> points,
        Point base,
        int shaders,
        boolean estimated) {
    /**
     * One combination of values.
     *
     * @param failing how many shaders do not compile under it
     * @param pareto whether no other point is as good in every statistic and better in one
     */
    public record Point(List<String> values, List<Double> totals, int failing, boolean pareto) {}
}
