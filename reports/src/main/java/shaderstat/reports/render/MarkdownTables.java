package shaderstat.reports.render;

import static shaderstat.reports.render.Markdown.codeCell;
import static shaderstat.reports.render.Markdown.escape;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.Example;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.Permutations;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.number.Figures;

/** The tables of a merge-request comment: the totals, and folded away the apps and the examples. */
final class MarkdownTables {
    private static final int EXAMPLES = 8;
    private static final int APP_COLUMNS = 8;

    private final Markdown page;
    private final Comparison comparison;
    private final Diff diff;
    private final int rowLimit;

    MarkdownTables(Markdown page, Comparison comparison, int rowLimit) {
        this.page = page;
        this.comparison = comparison;
        this.diff = comparison.diff();
        this.rowLimit = rowLimit;
    }

    void write() {
        totals();
        StatisticDiff focus = comparison.focus();
        if (focus != null) {
            apps(focus);
            examples("Worst regressions", focus, Example.Kind.WORST);
            examples("Best improvements", focus, Example.Kind.BEST);
            examples("Smallest examples", focus, Example.Kind.SMALLEST);
        }
    }

    private void totals() {
        List<StatisticDiff> changed = diff.changedStatistics();
        if (changed.isEmpty()) {
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        for (StatisticDiff statistic : changed.stream().limit(rowLimit).toList()) {
            Totals totals = statistic.total();
            double mean = statistic.geometricMeanPercent();
            rows.add(List.of(
                    escape(statistic.name()),
                    mark(statistic.outcome()),
                    Figures.grouped(totals.all().before()),
                    Figures.grouped(totals.all().after()),
                    percent(statistic, totals.all()),
                    percent(statistic, totals.affected()),
                    statistic.isJudged() ? Figures.grouped(totals.helped()) : "",
                    statistic.isJudged() ? Figures.grouped(totals.hurt()) : "",
                    Double.isNaN(mean) ? "" : Figures.signedPercent(mean)));
        }
        page.table(
                List.of(
                        "Statistic",
                        "",
                        "Before",
                        "After",
                        "Change",
                        "In affected",
                        "Helped",
                        "Hurt",
                        "Geometric mean"),
                rows);
        more(changed.size() - rows.size(), "statistic");
    }

    private static String mark(Movement outcome) {
        return switch (outcome) {
            case BETTER -> "better";
            case WORSE -> "**worse**";
            case SAME -> "cancels";
            case CHANGED -> "";
        };
    }

    private static String percent(StatisticDiff statistic, Change change) {
        return change.outcome(statistic.direction()) == Movement.WORSE
                ? "**" + change.percentText() + "**"
                : change.percentText();
    }

    private void apps(StatisticDiff focus) {
        List<StatisticDiff> columns = new ArrayList<>(diff.changedStatistics());
        columns.remove(focus);
        columns.add(0, focus);
        int hidden = Math.max(0, columns.size() - APP_COLUMNS);
        columns = columns.subList(0, columns.size() - hidden);
        List<App> apps = comparison.affectedApps();
        List<String> headings = new ArrayList<>(List.of("App", "Affected"));
        columns.forEach(column -> headings.add(escape(column.name())));
        List<List<String>> rows = new ArrayList<>();
        for (App app : apps.stream().limit(rowLimit).toList()) {
            List<String> row = new ArrayList<>(List.of(codeCell(app.name()), app.affected() + "/" + app.compared()));
            for (StatisticDiff column : columns) {
                row.add(
                        column.in(app).anyChanged()
                                ? percent(column, column.in(app).all())
                                : "");
            }
            rows.add(row);
        }
        page.fold("By app: " + Figures.grouped(apps.size()) + " of "
                + Figures.grouped(diff.apps().size()) + " affected");
        page.table(headings, rows);
        more(apps.size() - rows.size(), "app");
        more(hidden, "statistic");
        page.endFold();
    }

    private void examples(String title, StatisticDiff focus, Example.Kind kind) {
        List<List<String>> rows = new ArrayList<>();
        for (Permutations file : comparison.ranked(kind, Math.min(rowLimit, EXAMPLES))) {
            int pair = file.pair();
            Change change = focus.of(pair);
            rows.add(List.of(
                    codeCell(diff.name(pair)) + Permutations.suffix(file.others()),
                    Figures.grouped(change.before()),
                    Figures.grouped(change.after()),
                    percent(focus, change)));
        }
        if (!rows.isEmpty()) {
            String name = escape(focus.name());
            page.fold(title)
                    .table(List.of("Shader", name + " before", name + " after", "Change"), rows)
                    .endFold();
        }
    }

    private void more(int count, String noun) {
        if (count > 0) {
            page.paragraph(Figures.count(count, "more " + noun) + " left out.");
        }
    }
}
