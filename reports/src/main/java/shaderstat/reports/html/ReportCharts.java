package shaderstat.reports.html;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Ranking;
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

    /** Points whose figures agree to this many bits, within about 2%, are drawn as one. */
    private static final int FINEST_BITS = 6;

    private static final int FRACTION_BITS = 52;

    private ReportCharts() {}

    static Chart scatter(Diff diff, StatisticDiff statistic, int mostPoints) {
        int[] helped = statistic.helped();
        int[] hurt = statistic.hurt();
        List<Point> helpedPoints = points(diff, statistic, thinned(statistic, helped, mostPoints / 2));
        List<Point> hurtPoints = points(diff, statistic, thinned(statistic, hurt, mostPoints / 2));
        int changed = helped.length + hurt.length;
        int drawn = helpedPoints.size() + hurtPoints.size();
        String note = "Unchanged shaders would lie on the dashed line."
                + (drawn == changed
                        ? ""
                        : " Close neighbours share a point: " + Figures.grouped(drawn) + " stand for "
                                + Figures.count(changed, "shader") + ".");
        return new Chart(
                        statistic.name() + " before and after",
                        note,
                        new Axis("Before", Scale.LOG),
                        new Axis("After", Scale.LOG),
                        series(statistic, Shape.POINTS, helpedPoints, hurtPoints))
                .withDiagonal();
    }

    /** One pair from each cell of a grid that is just coarse enough, so that every outlier stays. */
    private static int[] thinned(StatisticDiff statistic, int[] pairs, int most) {
        int[] kept = pairs;
        for (int bits = FINEST_BITS; kept.length > most && bits >= 0; bits--) {
            Set<Long> cells = new HashSet<>();
            int shift = FRACTION_BITS - bits;
            kept = Arrays.stream(kept)
                    .filter(pair -> cells.add(cell(statistic.of(pair), shift)))
                    .toArray();
        }
        return Ranking.top(kept, statistic::relativeSize, most);
    }

    /** A double's leading bits are a coarse logarithm of it. */
    private static long cell(Change change, int shift) {
        long column = Double.doubleToLongBits(change.before()) >>> shift;
        long row = Double.doubleToLongBits(change.after()) >>> shift;
        return column * 1_000_003 + row;
    }

    private static List<Point> points(Diff diff, StatisticDiff statistic, int[] pairs) {
        List<Point> points = new ArrayList<>();
        for (int pair : pairs) {
            Change change = statistic.of(pair);
            String name = diff.name(pair);
            String label = name + "\n" + change.caption();
            String link = "#shader=" + URLEncoder.encode(name, StandardCharsets.UTF_8);
            points.add(new Point(change.before(), change.after(), label, link));
        }
        return points;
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
