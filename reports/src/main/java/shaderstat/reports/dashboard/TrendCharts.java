package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.dashboard.SitePage.ChartFrame;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.page.Chart.Marker;
import shaderstat.reports.page.Packed;
import shaderstat.reports.trend.ShaderGroup.Counts;
import shaderstat.reports.trend.TrackedStatistic;
import shaderstat.reports.trend.Trend;
import shaderstat.stats.Statistic.Direction;

/** The charts of one page, with a line for each of its scopes. The page holds their figures, and trends.js words them. */
final class TrendCharts {
    /** How many steps, and how many changes of corpus, a chart can mark and still be read. */
    static final int MARKS = 4;

    private static final int MARK_CHARS = 18;

    private final List<PageScope> scopes;
    private final List<NightAxis> axes;
    private final Map<String, Plot> plots = new LinkedHashMap<>();

    enum Unit {
        PERCENT,
        AMOUNT,
        SHADERS
    }

    /** Each array is by night. {@code before} and {@code delta} are those of the step, where there is one. */
    @SuppressWarnings("ArrayRecordComponent")
    record Line(double[] y, double[] before, double[] delta) {}

    /** A scope that lacks the statistic has a null line, so that a track has one colour in every chart. */
    record Plot(Unit unit, String statistic, List<@Nullable Line> lines, List<Marker> markers) {}

    record PageData(List<NightAxis> axes, Map<String, Plot> plots) {}

    /** {@code up} is the way from the page to the top of the site. */
    TrendCharts(List<PageScope> scopes, String up) {
        boolean byTime = scopes.stream().map(PageScope::track).anyMatch(NightAxis::spansDays);
        this.scopes = scopes;
        this.axes =
                scopes.stream().map(scope -> NightAxis.of(scope, byTime, up)).toList();
    }

    /** The figures of all the charts that have been added. */
    String packed() {
        return Packed.text(new PageData(axes, plots));
    }

    /** Adds the charts of the statistics that have moved, or of those that never have. */
    List<ChartFrame> addStatistics(boolean thatMoved) {
        Map<String, List<Trend>> byKey = new LinkedHashMap<>();
        for (PageScope scope : scopes) {
            for (Trend trend : scope.group().trends()) {
                byKey.computeIfAbsent(trend.statistic().key(), unused -> new ArrayList<>())
                        .add(trend);
            }
        }
        return byKey.values().stream()
                .filter(trends -> trends.stream().anyMatch(Trend::moved) == thatMoved)
                .map(trends -> add(trends.get(0).statistic(), trends.stream().allMatch(Trend::isRelative)))
                .toList();
    }

    private ChartFrame add(TrackedStatistic statistic, boolean relative) {
        List<@Nullable Line> lines = new ArrayList<>();
        List<Marker> markers = new ArrayList<>();
        for (int i = 0; i < scopes.size(); i++) {
            Trend trend = scopes.get(i).group().trend(statistic.key());
            lines.add(trend == null ? null : line(scopes.get(i), trend, relative));
            if (trend != null) {
                markers.addAll(markers(scopes.get(i), axes.get(i), trend));
            }
        }
        String id = SiteAddresses.chart(statistic.key());
        plots.put(
                id,
                new Plot(
                        relative ? Unit.PERCENT : Unit.AMOUNT,
                        statistic.name(),
                        lines,
                        markers.stream().distinct().toList()));
        return new ChartFrame(
                id, statistic.name() + (statistic.direction() == Direction.HIGHER ? " (higher is better)" : ""));
    }

    private static Line line(PageScope scope, Trend trend, boolean relative) {
        Change none = new Change(Double.NaN, Double.NaN);
        List<Change> steps = IntStream.rangeClosed(0, scope.newest())
                .mapToObj(night -> Objects.requireNonNullElse(trend.step(night), none))
                .toList();
        return new Line(
                byNight(scope, night -> Double.isNaN(trend.sum(night)) ? Double.NaN : trend.chained(night, relative)),
                byNight(scope, night -> steps.get(night).before()),
                byNight(
                        scope,
                        night -> steps.get(night).isKnown() ? steps.get(night).delta() : 0));
    }

    private static double[] byNight(PageScope scope, IntToDoubleFunction figure) {
        return IntStream.rangeClosed(0, scope.newest()).mapToDouble(figure).toArray();
    }

    List<ChartFrame> addCounts() {
        return List.of(
                addCount("count-failing", "Shaders that did not compile", counts -> counts.failing),
                addCount("count-shaders", "Shaders in the corpus", counts -> counts.shaders));
    }

    private ChartFrame addCount(String id, String title, ToIntFunction<Counts> count) {
        List<@Nullable Line> lines = new ArrayList<>();
        for (PageScope scope : scopes) {
            lines.add(new Line(
                    byNight(scope, night -> count.applyAsInt(scope.group().counts(night))),
                    new double[0],
                    new double[0]));
        }
        plots.put(id, new Plot(Unit.SHADERS, "", lines, List.of()));
        return new ChartFrame(id, title);
    }

    /** A mark names its night and not a commit, since a step may span many. */
    private List<Marker> markers(PageScope scope, NightAxis axis, Trend trend) {
        int limit = Math.max(1, MARKS / scopes.size());
        Map<Integer, String> labels = new LinkedHashMap<>();
        for (int index : trend.marked(limit)) {
            Night night = scope.track().nights().get(index);
            labels.put(
                    index,
                    axis.byTime()
                            ? night.date()
                            : night.name().substring(0, Math.min(night.name().length(), MARK_CHARS)));
        }
        IntToDoubleFunction reshaped =
                night -> scope.group().counts(night).added + scope.group().counts(night).removed;
        int[] changed = IntStream.rangeClosed(0, scope.newest())
                .filter(night -> reshaped.applyAsDouble(night) > 0)
                .toArray();
        for (int night : Ranking.top(changed, reshaped, limit)) {
            labels.merge(night, "corpus", (step, corpus) -> step + ", " + corpus);
        }
        List<Marker> markers = new ArrayList<>();
        labels.forEach(
                (night, label) -> markers.add(new Marker(axis.x().get(night).doubleValue(), label)));
        return markers;
    }
}
