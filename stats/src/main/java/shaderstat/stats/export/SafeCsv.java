package shaderstat.stats.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/**
 * Writes CSV cell by cell, such that text stays text in a spreadsheet. What it would run as a formula, or spoil by
 * taking it for a number, gets a quote in front.
 */
public final class SafeCsv {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    /** A leading zero is dropped, 12 digits are shown rounded, and a hash with one {@code e} is a power of ten. */
    private static final Pattern SPOILT_NUMBER = Pattern.compile("0\\d++|\\d{12,}+|\\d++[eE]\\d++");

    private static final CSVFormat FORMAT = CSVFormat.RFC4180;

    private final Writer out;
    private final StringBuilder row = new StringBuilder();
    private int cells;

    public SafeCsv(Writer out) {
        this.out = out;
    }

    public SafeCsv text(String text) {
        return cell(needsGuard(text) ? "'" + text : text);
    }

    /** A number without exponent or grouping, or an empty cell for one that is not finite. */
    public SafeCsv number(double value) {
        if (value == (long) value) {
            return cell(Long.toString((long) value));
        }
        return cell(
                Double.isFinite(value)
                        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                        : "");
    }

    private SafeCsv cell(String text) {
        try {
            // An empty text would be quoted at the start of a row, and null is not.
            FORMAT.print(text.isEmpty() ? null : text, row, cells++ == 0);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void endRow() {
        try {
            out.append(row.append('\n'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        row.setLength(0);
        cells = 0;
    }

    /** Call it after the last row. */
    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text that {@link #text} was given for this cell. */
    public static String unguard(String cell) {
        return cell.startsWith("'") && needsGuard(cell) ? cell.substring(1) : cell;
    }

    /** Text that already has quotes before such a start gets one more, or it could not be told from guarded text. */
    private static boolean needsGuard(String text) {
        int first = 0;
        while (first < text.length() && (text.charAt(first) == '\'' || text.charAt(first) == ' ')) {
            first++;
        }
        if (first == text.length()) {
            return false;
        }
        char start = text.charAt(first);
        return Character.isDigit(start)
                ? SPOILT_NUMBER.matcher(text).region(first, text.length()).matches()
                : FORMULA_STARTS.indexOf(start) >= 0;
    }
}
