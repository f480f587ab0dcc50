package shaderstat.stats.export;

import java.io.Writer;
import java.util.HexFormat;
import java.util.List;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;

/** A run as CSV: one row a shader and one column a statistic. */
public final class RunCsv {
    private RunCsv() {}

    /** With {@code notes}, a last column gives each failure's reason. */
    public static void write(RunTable table, boolean notes, Writer out) {
        SafeCsv csv = new SafeCsv(out).text("app").text("shader").text("stage").text("status");
        // Compile time is left out, so that equal runs have equal exports.
        List<Column> columns = table.columns().stream()
                .filter(column -> column.statistic().kind() != Statistic.Kind.TIMING)
                .toList();
        for (Column column : columns) {
            csv.text(column.statistic().name());
        }
        if (notes) {
            csv.text("note");
        }
        csv.endRow();
        for (int row = 0; row < table.size(); row++) {
            csv.text(table.app(row)).text(table.shader(row)).text(table.stage(row));
            csv.text(table.status(row).label());
            for (Column column : columns) {
                if (column.statistic().isHash()) {
                    // In hex, which a spreadsheet leaves alone; it would round a long decimal number.
                    csv.text(column.has(row) ? "0x" + HexFormat.of().toHexDigits(column.hash(row)) : "");
                } else {
                    csv.number(column.value(row));
                }
            }
            if (notes) {
                csv.text(table.note(row));
            }
            csv.endRow();
        }
        csv.flush();
    }
}
