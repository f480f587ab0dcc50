package shaderstat.stats.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Writes CSV cell by cell, such that a spreadsheet runs none of it: text that looks like a formula gets a quote. */
public final class SafeCsv {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final CsvWriter writer;
    private final List<String> cells = new ArrayList<>();

    public SafeCsv(Writer out) {
        writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    public SafeCsv text(String text) {
        cells.add(needsGuard(text) ? "'" + text : text);
        return this;
    }

    /** A number without exponent or grouping, or an empty cell for one that is not finite. */
    public SafeCsv number(double value) {
        if (value == (long) value) {
            cells.add(Long.toString((long) value));
        } else if (Double.isFinite(value)) {
            cells.add(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
        } else {
            cells.add("");
        }
        return this;
    }

    public void endRow() {
        writer.writeRecord(cells);
        cells.clear();
    }

    /** Call it after the last row. */
    public void flush() {
        try {
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text that {@link #text} was given for this cell. */
    public static String unguard(String cell) {
        return cell.startsWith("'") && needsGuard(cell) ? cell.substring(1) : cell;
    }

    /** Text that already has quotes before a formula gets one more, or it could not be told from guarded text. */
    private static boolean needsGuard(String text) {
        int first = 0;
        while (first < text.length() && (text.charAt(first) == '\'' || text.charAt(first) == ' ')) {
            first++;
        }
        return first < text.length() && FORMULA_STARTS.indexOf(text.charAt(first)) >= 0;
    }
}
