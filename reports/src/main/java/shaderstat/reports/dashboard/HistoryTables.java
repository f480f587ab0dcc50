package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;

/** The tables of a track's past: its marked steps, its apps and its runs. */
final class HistoryTables {
    private static final int STATISTICS_NAMED = 4;

    private HistoryTables() {}

    /** The runs that some chart marks with a commit, newest first. */
    static Table steps(List<Scope> scopes, String up) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Scope scope : scopes) {
            SortedSet<Integer> marked = new TreeSet<>(Comparator.reverseOrder());
            for (Trend trend : scope.trends().values()) {
                for (int night : trend.marked(TrendCharts.MARKS)) {
                    marked.add(night);
                }
            }
            for (int index : marked) {
                Night night = scope.track().nights().get(index);
                rows.add(List.of(
                        runCell(night, up),
                        Cell.text(night.date()),
                        Cell.text(scope.track().name()),
                        Cell.text(night.info().origin().shortCommit()),
                        Cell.text(largestMoves(night))));
            }
        }
        return new Table("", List.of("Run", "Date", "Track", "Commit", "Largest changes"), rows);
    }

    private static String largestMoves(Night night) {
        NightChange step = night.step();
        List<NightChange.Move> moves = step == null ? List.of() : step.moves();
        return moves.stream()
                .filter(move -> move.total().moved())
                .sorted(Comparator.comparingDouble(
                        move -> -Math.abs(move.total().percent())))
                .limit(STATISTICS_NAMED)
                .map(move -> move.name() + " " + move.total().percentText())
                .collect(Collectors.joining(", "));
    }

    /** Each app's chained change since the first run, in the statistics that have moved in any. */
    static Table apps(Track track, List<Scope> apps, String up) {
        List<NightChange.Move> moved = track.statistics().values().stream()
                .filter(statistic -> apps.stream()
                        .map(app -> app.trends().get(statistic.key()))
                        .anyMatch(trend -> trend != null && trend.moved()))
                .toList();
        List<String> columns = new ArrayList<>(List.of("App"));
        moved.forEach(statistic -> columns.add(statistic.name()));
        int newest = track.nights().size() - 1;
        List<List<Cell>> rows = new ArrayList<>();
        for (Scope app : apps) {
            List<Cell> row = new ArrayList<>();
            row.add(Cell.text(Scope.appName(String.valueOf(app.app()))).linked(up + SiteAddresses.page(app)));
            for (NightChange.Move statistic : moved) {
                Trend trend = app.trends().get(statistic.key());
                row.add(trend == null || !trend.moved() ? Cell.figure("", 0) : chained(trend, newest));
            }
            rows.add(row);
        }
        return new Table("", columns, rows);
    }

    private static Cell chained(Trend trend, int night) {
        double change = trend.isRelative() ? trend.percent(night) : trend.amount(night);
        Movement outcome = new Change(0, Figures.rounded(change)).outcome(trend.direction());
        return Cell.figure(trend.changeText(night), change).toned(Tone.of(outcome));
    }

    static Table runs(Track track, String up) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Night night : track.nights()) {
            NightChange step = night.step();
            rows.add(
                    0,
                    List.of(
                            runCell(night, up),
                            Cell.text(night.date()),
                            Cell.text(night.info().origin().shortCommit()),
                            step == null
                                    ? Cell.text("")
                                    : Cell.text(Regressions.headline(step)).toned(Regressions.tone(step)),
                            step == null
                                    ? Cell.text("")
                                    : Cell.figure(step.counts().affected()),
                            Cell.figure(night.run().shaders()),
                            Cell.figure(night.failed()),
                            Cell.text(night.corpusChange())));
        }
        return new Table(
                "", List.of("Run", "Date", "Commit", "Result", "Affected", "Shaders", "Failed", "Corpus"), rows);
    }

    /** For the front page. */
    static Table tracks(List<Scope> tracks) {
        List<List<Cell>> rows = tracks.stream()
                .map(scope -> List.of(
                        Cell.text(scope.title()).linked(SiteAddresses.page(scope)),
                        Cell.figure(scope.track().nights().size()),
                        Cell.text(scope.track().newest().caption())))
                .toList();
        return new Table("", List.of("Track", "Runs", "Newest"), rows);
    }

    private static Cell runCell(Night night, String up) {
        String report = night.report(up);
        Cell name = Cell.text(night.info().name());
        return report == null ? name : name.linked(report);
    }
}
