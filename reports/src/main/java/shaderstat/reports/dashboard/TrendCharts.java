package shaderstat.reports.dashboard;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.Chart.Axis;
import shaderstat.reports.page.Chart.Marker;
import shaderstat.reports.page.Chart.Point;
import shaderstat.reports.page.Chart.Scale;
import shaderstat.reports.page.Chart.Series;
import shaderstat.reports.page.Chart.Shape;
import shaderstat.reports.page.Tone;
import shaderstat.stats.Statistic.Direction;

/** The charts of one page, with a line for each of its scopes. */
final class TrendCharts {
    /** How many steps, and how many changes of corpus, a chart can mark and still be read. */
    static final int MARKS = 4;

    private static final int THINNED_EVERY = 7;
    private static final Duration HALF_A_DAY = Duration.ofHours(12);

    private final List<Scope> scopes;
    private final String up;
    private final int recent;
    /** Runs made within hours would bunch up on a calendar, so they are numbered. */
    private final boolean byTime;

    /**
     * @param up the way from the page to the top of the site
     * @param recent how many of the newest runs are all drawn; of older ones, the marked and every seventh are
     */
    TrendCharts(List<Scope> scopes, String up, int recent) {
        this.scopes = scopes;
        this.up = up;
        this.recent = recent;
        this.byTime = scopes.stream().map(Scope::track).anyMatch(TrendCharts::spansDays);
    }

    private static boolean spansDays(Track track) {
        Night first = track.nights().get(0);
        return Duration.between(first.info().time(), track.newest().info().time())
                        .compareTo(HALF_A_DAY)
                >= 0;
    }

    /** A sentence that says what is left out, or empty. */
    String thinning() {
        return scopes.stream().anyMatch(scope -> scope.track().nights().size() > recent)
                ? " Before the last " + recent + " runs, every seventh is drawn; the CSV has them all."
                : "";
    }

    /** The charts of the statistics that have moved, or of those that never have. */
    List<Chart> statistics(boolean thatMoved) {
        Map<String, Boolean> moved = new LinkedHashMap<>();
        for (Scope scope : scopes) {
            scope.trends().forEach((key, trend) -> moved.merge(key, trend.moved(), Boolean::logicalOr));
        }
        return moved.entrySet().stream()
                .filter(entry -> entry.getValue() == thatMoved)
                .map(entry -> statistic(entry.getKey()))
                .toList();
    }

    private Chart statistic(String key) {
        boolean relative = scopes.stream()
                .map(scope -> scope.trends().get(key))
                .allMatch(trend -> trend == null || trend.isRelative());
        String title = key;
        List<Series> lines = new ArrayList<>();
        List<Marker> markers = new ArrayList<>();
        for (Scope scope : scopes) {
            Trend trend = scope.trends().get(key);
            if (trend == null) {
                // An empty line, so that a track has one colour in every chart.
                lines.add(new Series(scope.track().name(), Shape.LINE, Tone.PLAIN, List.of()));
                continue;
            }
            title = trend.name() + (trend.direction() == Direction.HIGHER ? " (higher is better)" : "");
            SortedSet<Integer> marked = mark(scope, trend.marked(Math.max(1, MARKS / scopes.size())), markers);
            lines.add(line(scope, marked, relative ? trend::percent : trend::amount, night -> describe(trend, night)));
        }
        Axis y = new Axis(relative ? "% since first run" : "change since first run", Scale.LINEAR);
        return new Chart(title, "", x(), y, lines)
                .withMarkers(markers.stream().distinct().toList());
    }

    private static String describe(Trend trend, int night) {
        Change step = trend.step(night);
        if (step == null) {
            return night == 0 ? "The first run" : "Nothing in common with the run before";
        }
        return trend.changeText(night) + " since the first run\n" + step.caption();
    }

    List<Chart> counts() {
        List<Series> failures = new ArrayList<>();
        List<Series> sizes = new ArrayList<>();
        for (Scope scope : scopes) {
            List<Night> nights = scope.track().nights();
            // A night of failures must not be thinned away.
            SortedSet<Integer> changed = new TreeSet<>();
            for (int night = 1; night < nights.size(); night++) {
                if (nights.get(night).failed() != nights.get(night - 1).failed()) {
                    changed.addAll(List.of(night - 1, night));
                }
            }
            IntFunction<String> label =
                    night -> Figures.grouped(nights.get(night).failed()) + " of "
                            + Figures.count(nights.get(night).run().shaders(), "shader") + " did not compile";
            failures.add(line(scope, changed, night -> nights.get(night).failed(), label));
            sizes.add(line(scope, changed, night -> nights.get(night).run().shaders(), label));
        }
        Axis y = new Axis("shaders", Scale.LINEAR);
        return List.of(
                new Chart("Shaders that did not compile", "", x(), y, failures),
                new Chart("Shaders in the corpus", "", x(), y, sizes));
    }

    /** Marks these steps and the largest changes of corpus, and returns the runs on both sides of each. */
    private SortedSet<Integer> mark(Scope scope, int[] steps, List<Marker> markers) {
        List<Night> nights = scope.track().nights();
        Map<Integer, String> labels = new LinkedHashMap<>();
        for (int night : steps) {
            labels.put(night, nights.get(night).mark());
        }
        for (int night : largestCorpusChanges(scope)) {
            labels.merge(night, "corpus", (step, corpus) -> step + ", " + corpus);
        }
        SortedSet<Integer> sides = new TreeSet<>();
        labels.forEach((night, label) -> {
            markers.add(new Marker(x(nights, night), label));
            sides.addAll(List.of(night - 1, night));
        });
        return sides;
    }

    private int[] largestCorpusChanges(Scope scope) {
        int[] sizes = scope.track().nights().stream()
                .map(Night::step)
                .mapToInt(step -> step != null && step.reshapes(scope.app())
                        ? step.counts().added() + step.counts().removed()
                        : 0)
                .toArray();
        int[] changed = IntStream.range(0, sizes.length)
                .filter(night -> sizes[night] > 0)
                .toArray();
        return Ranking.top(changed, night -> sizes[night], Math.max(1, MARKS / scopes.size()));
    }

    private Series line(Scope scope, SortedSet<Integer> needed, IntToDoubleFunction y, IntFunction<String> describe) {
        List<Night> nights = scope.track().nights();
        List<Point> points = new ArrayList<>();
        for (int index = 0; index < nights.size(); index++) {
            if (index >= nights.size() - recent || index % THINNED_EVERY == 0 || needed.contains(index)) {
                Night night = nights.get(index);
                NightChange step = night.step();
                String label = night.caption() + "\n" + describe.apply(index)
                        + (step != null && step.reshapes(scope.app()) ? "\nCorpus: " + night.corpusChange() : "");
                points.add(
                        new Point(x(nights, index), Figures.rounded(y.applyAsDouble(index)), label, night.report(up)));
            }
        }
        return new Series(scope.track().name(), Shape.LINE, Tone.PLAIN, points);
    }

    private Axis x() {
        return byTime ? new Axis("", Scale.TIME) : new Axis("run", Scale.LINEAR);
    }

    private double x(List<Night> nights, int night) {
        return byTime ? (double) nights.get(night).info().time().getEpochSecond() : night + 1;
    }
}
