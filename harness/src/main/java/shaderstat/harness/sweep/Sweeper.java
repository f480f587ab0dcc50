package shaderstat.harness.sweep;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import shaderstat.corpus.job.Job;
import shaderstat.harness.builtin.Batches;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.runner.Runner;
import shaderstat.reports.sweep.Sweep;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;

/** Compiles a corpus at each point of a grid. */
public final class Sweeper {
    private Sweeper() {}

    public static Sweep run(BuiltinSetup setup, Grid grid, List<Statistic> statistics, List<Job> jobs, Runner runner) {
        List<double[][]> figures = new ArrayList<>();
        List<Integer> failing = new ArrayList<>();
        BitSet leftOut = new BitSet();
        Batches.compile(runner, setup, grid.revisions(), jobs, (table, point) -> {
            IntStream.range(0, table.size())
                    .filter(row -> table.status(row) != Status.OK)
                    .forEach(leftOut::set);
            failing.add(table.size() - table.count(Status.OK));
            figures.add(figures(table, statistics));
        });
        int rows = jobs.stream().mapToInt(job -> job.stages().size()).sum();
        if (leftOut.cardinality() == rows) {
            throw new InputException(
                    "no shader compiles at every point of the sweep; 'shaderstat run' gives the reasons");
        }
        List<List<Double>> totals =
                figures.stream().map(point -> totals(point, leftOut)).toList();
        List<Sweep.Point> points = new ArrayList<>();
        for (List<Double> own : totals) {
            boolean pareto = totals.stream().noneMatch(rival -> dominates(rival, own, statistics));
            points.add(new Sweep.Point(grid.values(points.size()), own, failing.get(points.size()), pareto));
        }
        List<String> options =
                grid.options().stream().map(option -> option.name()).toList();
        return new Sweep(
                setup.gpuName(), options, statistics, points, points.get(grid.base()), rows - leftOut.cardinality());
    }

    private static double[][] figures(RunTable table, List<Statistic> statistics) {
        double[][] figures = new double[statistics.size()][table.size()];
        for (int i = 0; i < figures.length; i++) {
            Column column = table.column(statistics.get(i));
            for (int row = 0; column != null && row < table.size(); row++) {
                figures[i][row] = column.value(row);
            }
        }
        return figures;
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
