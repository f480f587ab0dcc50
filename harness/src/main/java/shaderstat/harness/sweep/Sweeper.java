package shaderstat.harness.sweep;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.harness.runner.Batches;
import shaderstat.harness.runner.Runner;
import shaderstat.reports.Estimates;
import shaderstat.reports.failure.FailureCauses;
import shaderstat.reports.sweep.Sweep;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;
import shaderstat.stats.chip.VendorFigures;

/** Compiles a corpus at each point of a grid. */
public final class Sweeper {
    private final List<Statistic> statistics = new ArrayList<>();
    private final List<double[][]> figures = new ArrayList<>();
    private final List<Integer> failing = new ArrayList<>();

    /** Rows are numbered as in the first point's run, since a setting can change how a driver splits a pipeline. */
    private final BitSet leftOut = new BitSet();

    private @Nullable Run first;

    private Sweeper() {}

    /** {@code open} gives a back end for one GPU, with a target for each side. */
    public static Sweep run(
            Function<List<Side>, Backend> open, Grid grid, List<String> stats, List<Job> jobs, Runner runner) {
        Sweeper sweeper = new Sweeper();
        new Batches<>(grid.variesDriver() ? Batches.OF_DRIVERS : Batches.OF_REVISIONS, open)
                .compile(
                        runner,
                        grid.points().stream().map(grid::side).toList(),
                        jobs,
                        (run, point) -> sweeper.add(run, stats));
        return sweeper.finish(grid, Objects.requireNonNull(sweeper.first));
    }

    private void add(Run run, List<String> stats) {
        first = first == null ? run : first;
        RunTable table = run.table();
        int[] rows = first.table().rowsIn(table);
        IntStream.range(0, rows.length)
                .filter(row -> rows[row] == RunTable.UNMATCHED || table.status(rows[row]) != Status.OK)
                .forEach(leftOut::set);
        if (leftOut.cardinality() == rows.length) {
            throw new InputException(
                    "no shader compiles at every point of the sweep\n" + String.join("\n", FailureCauses.lines(table)));
        }
        failing.add(table.size() - table.count(Status.OK));
        Map<Statistic, double[]> point = new LinkedHashMap<>();
        for (String typed : stats) {
            Column column = VendorFigures.find(run, typed);
            if (column == null || column.statistic().isHash()) {
                throw new InputException(
                        "--stats: " + run.info().gpu() + " has no statistic '" + typed + "'",
                        typed,
                        table.statisticNames());
            }
            point.put(
                    column.statistic(),
                    Arrays.stream(rows)
                            .mapToDouble(row -> row != RunTable.UNMATCHED && column.has(row) ? column.value(row) : 0)
                            .toArray());
        }
        if (statistics.isEmpty()) {
            statistics.addAll(point.keySet());
        }
        figures.add(point.values().toArray(double[][]::new));
    }

    private Sweep finish(Grid grid, Run run) {
        List<List<Double>> totals =
                figures.stream().map(point -> totals(point, leftOut)).toList();
        List<Sweep.Point> points = new ArrayList<>();
        for (List<Double> own : totals) {
            boolean pareto = totals.stream().noneMatch(rival -> dominates(rival, own, statistics));
            points.add(new Sweep.Point(grid.points().get(points.size()), own, failing.get(points.size()), pareto));
        }
        return new Sweep(
                run.info().compiler().gpuAsTyped(),
                grid.names(),
                statistics,
                points,
                points.get(grid.base()),
                run.table().size() - leftOut.cardinality(),
                Estimates.in(run.info()));
    }

    private static List<Double> totals(double[][] figures, BitSet leftOut) {
        List<Double> totals = new ArrayList<>();
        for (double[] column : figures) {
            totals.add(IntStream.range(0, column.length)
                    .filter(row -> !leftOut.get(row))
                    .mapToDouble(row -> column[row])
                    .sum());
        }
        return totals;
    }

    private static boolean dominates(List<Double> rival, List<Double> own, List<Statistic> statistics) {
        boolean better = false;
        for (int i = 0; i < statistics.size(); i++) {
            double rise = rival.get(i) - own.get(i);
            double gain =
                    switch (statistics.get(i).direction()) {
                        case HIGHER -> rise;
                        case LOWER -> -rise;
                        case NEITHER -> 0;
                    };
            if (gain < 0) {
                return false;
            }
            better |= gain > 0;
        }
        return better;
    }
}
