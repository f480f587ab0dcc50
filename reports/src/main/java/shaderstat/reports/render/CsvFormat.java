package shaderstat.reports.render;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.diff.Uncompared.Failure;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Column;
import shaderstat.stats.export.SafeCsv;

/** A table for a spreadsheet: a row for each shader, for each app and statistic, or for each statistic. */
final class CsvFormat {
    private static final List<String> TOTALS_HEADINGS =
            List.of("statistic", "shaders", "before", "after", "delta", "percent", "helped", "hurt");

    private final SafeCsv csv;
    private final Layout layout;
    private final boolean hasNotices;
    /** The statistics that have a pair of columns in a row for a shader. */
    private final Set<String> columns = new LinkedHashSet<>();

    private String gpu = "";
    /** Goes into the last cell of the next row: CSV has no other place for a remark. */
    private String notices = "";

    private CsvFormat(List<Comparison> comparisons, Layout layout, Writer out) {
        this.layout = layout;
        csv = new SafeCsv(out);
        hasNotices = comparisons.stream().anyMatch(each -> !notices(each).isEmpty());
        for (Comparison comparison : comparisons) {
            statistics(comparison.diff()).forEach(statistic -> columns.add(statistic.name()));
        }
    }

    static void write(List<Comparison> comparisons, Layout layout, Writer out) throws IOException {
        // Without the byte order mark, Excel reads names in the system's code page.
        out.write('\uFEFF');
        CsvFormat format = new CsvFormat(comparisons, layout, out);
        format.headings();
        comparisons.forEach(format::rows);
        format.csv.flush();
    }

    private List<StatisticDiff> statistics(Diff diff) {
        return layout.changesOnly() ? diff.changedStatistics() : diff.statistics();
    }

    private void headings() {
        csv.text("gpu");
        switch (layout.per()) {
            case SHADER -> {
                csv.text("app").text("shader").text("stage").text("change");
                columns.forEach(name -> csv.text(name + " before").text(name + " after"));
            }
            case APP -> {
                csv.text("app");
                TOTALS_HEADINGS.forEach(csv::text);
            }
            case TOTAL -> {
                TOTALS_HEADINGS.forEach(csv::text);
                csv.text("affected before").text("affected after").text("geometric mean percent");
            }
        }
        notices = "notices";
        endRow();
    }

    private void rows(Comparison comparison) {
        Diff diff = comparison.diff();
        gpu = comparison.gpu();
        notices = notices(comparison);
        switch (layout.per()) {
            case SHADER -> shaderRows(diff);
            case APP -> diff.apps().forEach(app -> appRows(diff, app));
            case TOTAL -> statistics(diff).forEach(this::totalRow);
        }
    }

    private static String notices(Comparison comparison) {
        String remarks = RemarkLines.of(comparison).replace("*** ", "").replaceAll("(?<!:)\n+", ". ");
        return (String.join(" ", comparison.notices()) + " " + remarks.replace('\n', ' ')).strip();
    }

    private void shaderRows(Diff diff) {
        List<@Nullable Column> before = new ArrayList<>();
        List<@Nullable Column> after = new ArrayList<>();
        for (String name : columns) {
            StatisticDiff statistic = diff.find(name);
            before.add(statistic == null ? null : diff.before().table().column(statistic.statistic()));
            after.add(statistic == null ? null : diff.after().table().column(statistic.statistic()));
        }
        Sides sides = new Sides(before, after);
        Uncompared rest = diff.uncompared();
        for (Failure failure : rest.newlyFailing()) {
            shaderRow(failure.compiled(), "newly failing", sides, failure.compiled(), null);
        }
        for (Failure failure : rest.fixed()) {
            shaderRow(failure.compiled(), "newly compiling", sides, null, failure.compiled());
        }
        rest.onlyBefore().forEach(row -> shaderRow(row, "only before", sides, row, null));
        rest.onlyAfter().forEach(row -> shaderRow(row, "only after", sides, null, row));
        for (int pair = 0; pair < diff.compared(); pair++) {
            if (diff.isAffected(pair) || !layout.changesOnly()) {
                Row row = diff.afterRow(pair);
                shaderRow(row, diff.isAffected(pair) ? "affected" : "same", sides, diff.beforeRow(pair), row);
            }
        }
    }

    /** Each run's column for each of {@link #columns}, or null where this GPU lacks the statistic. */
    private record Sides(List<@Nullable Column> before, List<@Nullable Column> after) {}

    private void shaderRow(Row shader, String change, Sides sides, @Nullable Row before, @Nullable Row after) {
        // The whole name, because a spreadsheet would take a bare pipeline hash such as 123e45 for a number.
        csv.text(gpu)
                .text(shader.app())
                .text(shader.name())
                .text(shader.stage())
                .text(change);
        for (int i = 0; i < columns.size(); i++) {
            csv.number(value(sides.before().get(i), before))
                    .number(value(sides.after().get(i), after));
        }
        endRow();
    }

    private static double value(@Nullable Column column, @Nullable Row row) {
        return column == null || row == null ? Double.NaN : column.value(row.index());
    }

    private void appRows(Diff diff, App app) {
        for (StatisticDiff statistic : diff.statistics()) {
            if (statistic.in(app).anyChanged() || !layout.changesOnly()) {
                csv.text(gpu).text(app.name());
                totals(statistic, statistic.in(app));
                endRow();
            }
        }
    }

    private void totalRow(StatisticDiff statistic) {
        csv.text(gpu);
        totals(statistic, statistic.total());
        Change affected = statistic.total().affected();
        csv.number(affected.before())
                .number(affected.after())
                .number(Figures.rounded(statistic.geometricMeanPercent()));
        endRow();
    }

    private void totals(StatisticDiff statistic, Totals totals) {
        Change all = totals.all();
        csv.text(statistic.name()).number(totals.counted());
        csv.number(all.before()).number(all.after()).number(all.delta()).number(Figures.rounded(all.percent()));
        csv.number(totals.helped()).number(totals.hurt());
    }

    private void endRow() {
        if (hasNotices) {
            csv.text(notices);
            notices = "";
        }
        csv.endRow();
    }
}
