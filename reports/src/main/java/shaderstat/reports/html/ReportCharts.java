package shaderstat.reports.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.Chart.Axis;
import shaderstat.reports.page.Chart.Point;
import shaderstat.reports.page.Chart.Scale;
import shaderstat.reports.page.Chart.Series;
import shaderstat.reports.page.Chart.Shape;
import shaderstat.reports.page.Tone;
import shaderstat.stats.Statistic.Direction;

/** The two charts of a statistic. */
final class ReportCharts {
    /** The histogram's bins, in per cent: most changes are tiny and a few are huge. It is open at both ends. */
    private static final double[] EDGES = {-50, -20, -10, -5, -2, -1, 0, 1, 2, 5, 10, 20, 50, 100};

    private ReportCharts() {}

    /** The page's script fills in the points, from the shaders that it has anyway. */
    static Chart scatter(StatisticDiff statistic) {
        return new Chart(
                        statistic.name() + " before and after",
                        "Unchanged shaders would lie on the dashed line. Close neighbours share a point.",
                        new Axis("Before", Scale.LOG),
                        new Axis("After", Scale.LOG),
                        series(statistic, Shape.POINTS, List.of(), List.of()))
                .withDiagonal();
    }

    static Chart histogram(StatisticDiff statistic) {
        List<String> ticks = new ArrayList<>(List.of(""));
        for (double edge : EDGES) {
            ticks.add(Figures.plain(edge));
        }
        ticks.add("");
        return new Chart(
                "How far " + statistic.name() + " moved",
                "Every shader in which it changed is counted. The bins widen away from zero.",
                new Axis("Change (%)", Scale.LINEAR, ticks),
                new Axis("Shaders", Scale.LINEAR),
                series(statistic, Shape.BARS, bars(statistic, statistic.helped()), bars(statistic, statistic.hurt())));
    }

    private static List<Point> bars(StatisticDiff statistic, int[] pairs) {
        int[] counts = new int[EDGES.length + 1];
        for (int pair : pairs) {
            int found = Arrays.binarySearch(EDGES, statistic.of(pair).percent());
            counts[found >= 0 ? found + 1 : -found - 1]++;
        }
        List<Point> bars = new ArrayList<>();
        for (int bin = 0; bin < counts.length; bin++) {
            if (counts[bin] > 0) {
                bars.add(new Point(bin + 0.5, counts[bin], Figures.count(counts[bin], "shader") + "\n" + range(bin)));
            }
        }
        return bars;
    }

    private static String range(int bin) {
        if (bin == 0) {
            return "below " + Figures.signed(EDGES[0]) + "%";
        }
        String from = Figures.signed(EDGES[bin - 1]) + "%";
        return bin == EDGES.length ? from + " or more" : from + " to " + Figures.signed(EDGES[bin]) + "%";
    }

    private static List<Series> series(StatisticDiff statistic, Shape shape, List<Point> helped, List<Point> hurt) {
        if (!statistic.isJudged()) {
            List<Point> all = new ArrayList<>(helped);
            all.addAll(hurt);
            return List.of(new Series("changed", shape, Tone.MUTED, all));
        }
        boolean higher = statistic.direction() == Direction.HIGHER;
        return List.of(
                new Series(higher ? "helped (higher)" : "helped (lower)", shape, Tone.BETTER, helped),
                new Series(higher ? "hurt (lower)" : "hurt (higher)", shape, Tone.WORSE, hurt));
    }
}
