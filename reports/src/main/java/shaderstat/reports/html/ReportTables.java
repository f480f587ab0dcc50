package shaderstat.reports.html;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.stats.RunInfo;

/** The report's tables that are written out in full. */
public final class ReportTables {
    private static final int MOST_APPS = 300;
    private static final int MOST_OF_A_KIND = 200;

    private ReportTables() {}

    /** A table, and how many rows it has no room for. */
    public record Partial(Table table, int leftOut) {}

    static Table totals(Diff diff) {
        List<List<Cell>> rows = new ArrayList<>();
        for (StatisticDiff statistic : diff.changedStatistics()) {
            Totals totals = statistic.total();
            Movement outcome = statistic.outcome();
            double mean = statistic.geometricMeanPercent();
            rows.add(List.of(
                    Cell.text(statistic.name()),
                    Cell.text(outcome == Movement.SAME ? "cancels" : outcome.label())
                            .toned(Tone.of(outcome)),
                    Cell.percent(totals.all(), statistic.direction()),
                    Cell.figure(totals.all().before()),
                    Cell.figure(totals.all().after()),
                    Cell.percent(totals.affected(), statistic.direction()),
                    Double.isNaN(mean) ? Cell.text("") : Cell.figure(Figures.signedPercent(mean), mean),
                    statistic.isJudged() ? count(totals.helped()) : Cell.text(""),
                    statistic.isJudged() ? count(totals.hurt()) : Cell.text("")));
        }
        return new Table(
                "",
                List.of(
                        "Statistic",
                        "Outcome",
                        "Change",
                        "Before",
                        "After",
                        "In affected",
                        "Geometric mean",
                        "Helped",
                        "Hurt"),
                rows);
    }

    static Partial apps(Comparison comparison, List<StatisticDiff> statistics) {
        List<String> columns = new ArrayList<>(List.of("App", "Shaders", "Affected"));
        statistics.forEach(statistic -> columns.add(statistic.name()));
        List<App> apps = comparison.affectedApps();
        List<List<Cell>> rows = new ArrayList<>();
        for (App app : apps.subList(0, Math.min(apps.size(), MOST_APPS))) {
            List<Cell> row =
                    new ArrayList<>(List.of(Cell.text(app.name()), count(app.compared()), count(app.affected())));
            for (StatisticDiff statistic : statistics) {
                Totals totals = statistic.in(app);
                row.add(
                        totals.anyChanged()
                                ? Cell.percent(totals.all(), statistic.direction())
                                : Cell.figure("·", 0).toned(Tone.MUTED));
            }
            rows.add(row);
        }
        return new Partial(new Table("", columns, rows), apps.size() - rows.size());
    }

    /** What moved in one shader. */
    static Table shader(Diff diff, int pair) {
        List<List<Cell>> rows = new ArrayList<>();
        for (StatisticDiff statistic : diff.statistics()) {
            if (statistic.changed(pair)) {
                Change change = statistic.of(pair);
                rows.add(List.of(
                        Cell.text(statistic.name()),
                        Cell.figure(change.before()),
                        Cell.figure(change.after()),
                        Cell.percent(change, statistic.direction())));
            }
        }
        return new Table("", List.of("Statistic", "Before", "After", "Change"), rows);
    }

    static Partial uncompared(Uncompared rest) {
        List<List<Cell>> rows = new ArrayList<>();
        int leftOut = addRows(
                        rows,
                        rest.newlyFailing(),
                        each -> List.of(
                                Cell.text(each.compiled().name()),
                                Cell.text("newly failing; " + each.failed().trouble())
                                        .toned(Tone.WORSE)))
                + addRows(rows, rest.onlyBefore(), row -> List.of(Cell.text(row.name()), Cell.text("only before")))
                + addRows(rows, rest.onlyAfter(), row -> List.of(Cell.text(row.name()), Cell.text("only after")))
                + addRows(
                        rows,
                        rest.fixed(),
                        each -> List.of(
                                Cell.text(each.compiled().name()),
                                Cell.text("newly compiling").toned(Tone.BETTER)));
        return new Partial(new Table("", List.of("Shader", "Why"), rows), leftOut);
    }

    /** Returns how many items there was no room for. */
    private static <T> int addRows(List<List<Cell>> rows, List<T> items, Function<T, List<Cell>> row) {
        items.stream().limit(MOST_OF_A_KIND).map(row).forEach(rows::add);
        return Math.max(0, items.size() - MOST_OF_A_KIND);
    }

    static Table runs(RunInfo before, RunInfo after) {
        List<String> labels = List.of("Back end", "Build", "Revision", "Environment", "Commit", "Branch");
        List<String> old = facts(before);
        List<String> now = facts(after);
        List<List<Cell>> rows = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) {
            if (!old.get(i).isEmpty() || !now.get(i).isEmpty()) {
                Tone tone = old.get(i).equals(now.get(i)) ? Tone.MUTED : Tone.PLAIN;
                rows.add(List.of(
                        Cell.text(labels.get(i)),
                        Cell.text(old.get(i)).toned(tone),
                        Cell.text(now.get(i)).toned(tone)));
            }
        }
        return new Table("", List.of("Run", "Before", "After"), rows);
    }

    private static List<String> facts(RunInfo run) {
        String environment = run.compiler().environment().entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .collect(Collectors.joining(" "));
        return List.of(
                run.backend(),
                run.compiler().build(),
                run.compiler().revision(),
                environment,
                run.origin().commit(),
                run.origin().branch());
    }

    private static Cell count(int count) {
        return Cell.figure(count).toned(count == 0 ? Tone.MUTED : Tone.PLAIN);
    }
}
