package shaderstat.reports.html;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.stats.AbsolutePaths;
import shaderstat.stats.RecordedVariables;
import shaderstat.stats.RunInfo;

/** The report's tables that are written out in full. */
public final class ReportTables {
    private static final int MOST_APPS = 300;
    private static final Cell UNCHANGED = Cell.figure("·", 0).toned(Tone.MUTED);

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
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.text(app.name())
                            .linked(ReportAddress.ROOT.app(app.name()).toString()),
                    count(app.compared()),
                    count(app.affected())));
            for (StatisticDiff statistic : statistics) {
                Totals totals = statistic.in(app);
                row.add(totals.anyChanged() ? Cell.percent(totals.all(), statistic.direction()) : UNCHANGED);
            }
            rows.add(row);
        }
        return new Partial(new Table("", columns, rows), apps.size() - rows.size());
    }

    /** All of one shader's figures, those that moved first. */
    static Table shader(Diff diff, int pair) {
        List<List<Cell>> rows = new ArrayList<>();
        for (boolean moved : new boolean[] {true, false}) {
            for (StatisticDiff statistic : diff.statistics()) {
                Change change = statistic.of(pair);
                if (change.isKnown() && change.moved() == moved) {
                    rows.add(List.of(
                            Cell.text(statistic.name()),
                            Cell.figure(change.before()),
                            Cell.figure(change.after()),
                            moved ? Cell.percent(change, statistic.direction()) : UNCHANGED));
                }
            }
        }
        return new Table("", List.of("Statistic", "Before", "After", "Change"), rows);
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
                .map(variable ->
                        variable.getKey() + "=" + RecordedVariables.shown(variable.getKey(), variable.getValue()))
                .collect(Collectors.joining(" "));
        return List.of(
                run.backend(),
                run.compiler().build(),
                AbsolutePaths.shorten(run.compiler().revision()),
                environment,
                run.origin().commit(),
                run.origin().branch());
    }

    private static Cell count(int count) {
        return Cell.figure(count).toned(count == 0 ? Tone.MUTED : Tone.PLAIN);
    }
}
