package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shaderstat.reports.diff.Change;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.reports.trend.ShaderGroup.Counts;
import shaderstat.reports.trend.Trend;

/** The tables of a track's past: its figures, its marked steps, its apps and its runs. */
final class HistoryTables {
    private static final int STATISTICS_NAMED = 4;

    private HistoryTables() {}

    /** Each statistic's sum in the newest run. */
    static Table figures(PageScope scope) {
        List<List<Cell>> rows = new ArrayList<>();
        int newest = scope.newest();
        for (Trend trend : scope.group().trends()) {
            Change step = trend.step(newest);
            if (!Double.isNaN(trend.sum(newest))) {
                rows.add(List.of(
                        Cell.text(trend.statistic().name())
                                .linked("#"
                                        + SiteAddresses.chart(trend.statistic().key())),
                        Cell.figure(trend.sum(newest)),
                        step == null || !step.moved()
                                ? Cell.figure("", 0)
                                : Cell.percent(step, trend.statistic().direction()),
                        chained(trend, newest)));
            }
        }
        return new Table("", List.of("Statistic", "Sum", "Last step", "Since the first run"), rows);
    }

    /** The runs that some chart marks, newest first. */
    static Table steps(List<PageScope> scopes, String up) {
        List<List<Cell>> rows = new ArrayList<>();
        for (PageScope scope : scopes) {
            Set<Integer> marked = new TreeSet<>(Comparator.reverseOrder());
            for (Trend trend : scope.group().trends()) {
                IntStream.of(trend.marked(TrendCharts.MARKS)).forEach(marked::add);
            }
            for (int night : marked) {
                rows.add(List.of(
                        runCell(scope, night, up),
                        Cell.text(scope.track().nights().get(night).date()),
                        Cell.text(scope.track().name()),
                        Cell.text(scope.source().commits(night)),
                        Cell.text(largestMoves(scope, night))));
            }
        }
        return new Table("", List.of("Run", "Date", "Track", "Commits", "Largest changes"), rows);
    }

    private static String largestMoves(PageScope scope, int night) {
        Map<String, Change> moves = new LinkedHashMap<>();
        for (Trend trend : scope.group().trends()) {
            Change step = trend.step(night);
            if (step != null && step.moved()) {
                moves.put(trend.statistic().name(), step);
            }
        }
        return moves.entrySet().stream()
                .sorted(Comparator.comparingDouble(
                        move -> -Math.abs(move.getValue().percent())))
                .limit(STATISTICS_NAMED)
                .map(move -> move.getKey() + " " + move.getValue().percentText())
                .collect(Collectors.joining(", "));
    }

    /** Each app's counts, and its chained change since the first run in the statistics that have moved in any. */
    static Table apps(PageScope whole, List<PageScope> apps, String up) {
        int[] moved = IntStream.range(0, whole.group().trends().size())
                .filter(i -> apps.stream()
                        .anyMatch(app -> app.group().trends().get(i).moved()))
                .toArray();
        List<String> columns = new ArrayList<>(List.of("App", "Shaders", "Failing"));
        IntStream.of(moved)
                .forEach(i ->
                        columns.add(whole.group().trends().get(i).statistic().name()));
        List<List<Cell>> rows = new ArrayList<>();
        for (PageScope app : apps) {
            Counts counts = app.group().counts(app.newest());
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.text(PageScope.appName(String.valueOf(app.group().app())))
                            .linked(up + app.page()),
                    Cell.figure(counts.shaders),
                    Cell.figure(counts.failing)));
            IntStream.of(moved)
                    .forEach(i -> row.add(chained(app.group().trends().get(i), app.newest())));
            rows.add(row);
        }
        return new Table("", columns, rows);
    }

    private static Cell chained(Trend trend, int night) {
        double change = trend.chained(night, trend.isRelative());
        Tone tone = Tone.of(new Change(0, change).outcome(trend.statistic().direction()));
        return Cell.figure(trend.moved() ? trend.chainedText(night) : "", change)
                .toned(tone);
    }

    static Table runs(PageScope scope, String up) {
        List<List<Cell>> rows = new ArrayList<>();
        for (int night = scope.newest(); night >= 0; night--) {
            Counts counts = scope.group().counts(night);
            NightOutcome outcome = NightOutcome.of(scope, night);
            rows.add(List.of(
                    runCell(scope, night, up),
                    Cell.text(scope.track().nights().get(night).date()),
                    Cell.text(scope.source().commits(night)),
                    Cell.text(outcome.headline()).toned(outcome.tone()),
                    Cell.figure(counts.affected),
                    Cell.figure(counts.shaders),
                    Cell.figure(counts.failing),
                    Cell.text(scope.corpusChange(night))));
        }
        return new Table(
                "", List.of("Run", "Date", "Commits", "Result", "Affected", "Shaders", "Failing", "Corpus"), rows);
    }

    /** For the front page. */
    static Table tracks(List<PageScope> tracks) {
        List<List<Cell>> rows = tracks.stream()
                .map(scope -> List.of(
                        Cell.text(scope.title()).linked(scope.page()),
                        Cell.figure(scope.track().nights().size()),
                        Cell.text(scope.track().newest().caption())))
                .toList();
        return new Table("", List.of("Track", "Runs", "Newest"), rows);
    }

    static Cell runCell(PageScope scope, int night, String up) {
        String report = scope.source().report(night);
        Cell name = Cell.text(scope.track().nights().get(night).name());
        return report == null ? name : name.linked(up + report);
    }
}
