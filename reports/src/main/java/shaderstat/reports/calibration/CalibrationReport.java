package shaderstat.reports.calibration;

import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import shaderstat.reports.calibration.Calibration.Group;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.PlotPage;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.reports.render.Text;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.export.SafeCsv;

/**
 * Prints a {@link Calibration}.
 *
 * @param worst how many of the worst shaders to list for each statistic
 */
public record CalibrationReport(Calibration calibration, int worst) {
    /** One allocation granule of recent AMD chips. */
    private static final int NEAR_REGISTERS = 8;

    private static final List<String> COLUMNS =
            List.of("Statistic", "Shaders", "Rank corr.", "Median error", "90th pct.", "Bias", "Exact", "Within 8");

    private static final List<String> EDIT_COLUMNS =
            List.of("Statistic", "Changes", "Caught", "Alarms", "True", "Median error after", "90th pct.");
    private static final List<String> EDIT_FIELDS =
            List.of("changes", "caught", "alarms", "alarms_true", "median_error_after", "p90_error_after");

    public String text() {
        StringBuilder text = new StringBuilder();
        for (String line : heading()) {
            text.append(Text.printable(line)).append('\n');
        }
        summaries().forEach(table -> text.append(text(table)));
        List<Agreement> all = calibration.groups().get(0).agreements();
        Agreement plotted = all.stream()
                .filter(each -> each.statistic()
                        .key()
                        .equals(calibration.scope().instrs().key()))
                .findFirst()
                .orElse(all.get(0));
        text.append('\n').append(TextPlot.of(plotted));
        Table worstShaders = worstShaders();
        return text.append(worstShaders.rows().isEmpty() ? "" : text(worstShaders))
                .toString();
    }

    private static String text(Table table) {
        return "\n" + table.caption() + "\n" + Text.aligned(table);
    }

    /** The summaries, with errors and shares in per cent. */
    public void csv(Writer out) {
        SafeCsv csv = new SafeCsv(out);
        for (String name : List.of(
                "group",
                "statistic",
                "shaders",
                "rank_correlation",
                "median_error",
                "p90_error",
                "bias",
                "exact",
                "within_8")) {
            csv.text(name);
        }
        if (calibration.isOfChanges()) {
            EDIT_FIELDS.forEach(csv::text);
        }
        csv.endRow();
        for (Group group : calibration.groups()) {
            for (List<Cell> row : summary(group).rows()) {
                csv.text(group.title());
                for (Cell cell : calibration.isOfChanges() ? withEdits(row, group) : row) {
                    if (cell.isFigure()) {
                        csv.number(cell.value());
                    } else {
                        csv.text(cell.text());
                    }
                }
                csv.endRow();
            }
        }
        csv.flush();
    }

    public String html() {
        List<Table> tables = summaries();
        tables.add(worstShaders());
        List<Chart> charts = new ArrayList<>();
        for (Agreement agreement : calibration.groups().get(0).agreements()) {
            // A statistic that never varies, such as spills, would be a single dot.
            if (!Double.isNaN(agreement.rankCorrelation())) {
                charts.add(chart(agreement));
            }
        }
        return new PlotPage("Calibration of " + calibration.model().run().info().name(), heading(), charts, tables)
                .html();
    }

    private List<String> heading() {
        CalibrationScope scope = calibration.scope();
        List<String> lines = new ArrayList<>();
        lines.add("Model: " + describe(calibration.model()));
        lines.add("Driver: " + describe(calibration.driver()));
        lines.add("Shaders: " + (scope.stages().isEmpty() ? "all stages" : String.join(", ", scope.stages()))
                + ", " + scope.minInstrs() + " instructions or more by the driver"
                + (calibration.isOfChanges() ? ", where the driver's figure changes" : "") + "; "
                + Figures.grouped(calibration.unmatched()) + " more with no result from the model");
        if (!scope.heldOut().isEmpty()) {
            lines.add("Held out: " + String.join(", ", scope.heldOut()));
        }
        return lines;
    }

    private static String describe(Side side) {
        RunInfo info = side.run().info();
        Run before = side.before();
        String build = info.compiler().build();
        return (before == null ? "" : "the change from " + before.info().name() + " to ") + info.name() + " ("
                + (info.gpu().isEmpty() ? "" : info.gpu() + ", ")
                + (build.isEmpty() ? "version not recorded" : build) + ")";
    }

    private List<Table> summaries() {
        List<Table> tables = new ArrayList<>();
        for (Group group : calibration.groups()) {
            if (!group.edits().isEmpty()) {
                tables.add(edits(group));
            }
            tables.add(summary(group));
        }
        return tables;
    }

    private static Table edits(Group group) {
        List<List<Cell>> rows = new ArrayList<>();
        for (EditAgreement edit : group.edits()) {
            rows.add(List.of(
                    Cell.text(edit.statistic().name()),
                    Cell.figure(edit.changes()),
                    percent((double) edit.caught() / edit.changes()),
                    Cell.figure(edit.alarms()),
                    percent((double) edit.trueAlarms() / edit.alarms()),
                    percent(edit.after().error(50)),
                    percent(edit.after().error(90))));
        }
        return new Table(
                group.title() + ": edits that move a figure by over 2%, in shaders of any size", EDIT_COLUMNS, rows);
    }

    /** A row of the summary, and then the same statistic's figures on edits. */
    private static List<Cell> withEdits(List<Cell> summary, Group group) {
        List<Cell> row = new ArrayList<>(summary);
        row.addAll(edits(group).rows().stream()
                .filter(edit -> edit.get(0).text().equals(summary.get(0).text()))
                .map(edit -> edit.subList(1, edit.size()))
                .findFirst()
                .orElse(Collections.nCopies(EDIT_FIELDS.size(), Cell.text(""))));
        return row;
    }

    private static Table summary(Group group) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Agreement agreement : group.agreements()) {
            String name = agreement.statistic().name();
            rows.add(List.of(
                    Cell.text(name),
                    Cell.figure(agreement.samples().size()),
                    rounded(agreement.rankCorrelation(), 3, ""),
                    percent(agreement.error(50)),
                    percent(agreement.error(90)),
                    percent(agreement.bias()),
                    percent(agreement.within(0)),
                    name.endsWith("GPRs") ? percent(agreement.within(NEAR_REGISTERS)) : Cell.text("")));
        }
        return new Table(group.title() + ": " + Figures.count(group.shaders(), "shader"), COLUMNS, rows);
    }

    private Table worstShaders() {
        List<List<Cell>> rows = new ArrayList<>();
        for (Agreement agreement : calibration.groups().get(0).agreements()) {
            for (Sample sample : agreement.worst(worst)) {
                rows.add(List.of(
                        Cell.text(agreement.statistic().name()),
                        Cell.figure(sample.model()),
                        Cell.figure(sample.driver()),
                        Cell.text(sample.shader())));
            }
        }
        return new Table("Worst shaders", List.of("Statistic", "Model", "Driver", "Shader"), rows);
    }

    private static Chart chart(Agreement agreement) {
        Set<List<Long>> taken = new HashSet<>();
        List<Chart.Point> points = agreement.samples().stream()
                .filter(sample -> taken.add(List.of(cell(sample.driver()), cell(sample.model()))))
                .map(sample -> new Chart.Point(sample.driver(), sample.model(), sample.shader()))
                .toList();
        boolean positive = points.stream().allMatch(point -> point.x() > 0 && point.y() > 0);
        Chart.Scale scale = positive ? Chart.Scale.LOG : Chart.Scale.LINEAR;
        String note = "Rank correlation "
                + rounded(agreement.rankCorrelation(), 3, "").text() + ", median error "
                + percent(agreement.error(50)).text()
                + ". On the diagonal, the model is right. Close neighbours share a point.";
        return new Chart(
                        agreement.statistic().name(),
                        note,
                        new Chart.Axis("Driver", scale),
                        new Chart.Axis("Model", scale),
                        List.of(new Chart.Series("Shaders", Chart.Shape.POINTS, Tone.PLAIN, points)))
                .withDiagonal();
    }

    /** Figures within about 5% of each other share a cell, so a page holds some thousand points for any corpus. */
    private static long cell(double figure) {
        return Math.round(Math.signum(figure) * StrictMath.log1p(Math.abs(figure)) * 20);
    }

    private static Cell percent(double fraction) {
        return rounded(100 * fraction, 1, "%");
    }

    private static Cell rounded(double value, int decimals, String unit) {
        if (!Double.isFinite(value)) {
            return Cell.text("");
        }
        BigDecimal shown = BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN);
        return Cell.figure(shown.toPlainString() + unit, shown.doubleValue());
    }
}
