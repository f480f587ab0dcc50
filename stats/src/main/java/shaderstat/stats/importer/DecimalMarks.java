package shaderstat.stats.importer;

import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.TableBuilder;

/** Holds back numbers such as {@code 1,234} until the rest of the file has shown which decimal mark it uses. */
final class DecimalMarks {
    private final List<Held> held = new ArrayList<>();
    private boolean pointSeen;
    private boolean commaSeen;

    private record Held(int row, int column, boolean isCount, long line, String text, SpelledNumber number) {}

    /** Sets the value in the table's current row, now or in {@link #settle}. */
    void set(TableBuilder table, int column, boolean isCount, long line, String text, SpelledNumber number) {
        if (number.isAmbiguous()) {
            held.add(new Held(table.size() - 1, column, isCount, line, text, number));
        } else {
            pointSeen |= Double.isNaN(number.withComma());
            commaSeen |= Double.isNaN(number.withPoint());
            table.set(column, number.value());
        }
    }

    void settle(TableBuilder table, char separator, Source source) {
        for (Held cell : held) {
            table.setAt(cell.row(), cell.column(), value(cell, separator, source));
        }
    }

    private double value(Held cell, char separator, Source source) {
        if (pointSeen != commaSeen) {
            return pointSeen ? cell.number().withPoint() : cell.number().withComma();
        }
        // A program that separates cells with commas writes 1.234 for a fraction.
        if (separator == ',' && !commaSeen && cell.text().contains(".")) {
            return cell.number().withPoint();
        }
        if (cell.isCount()) {
            return cell.number().asWhole();
        }
        throw source.error(
                cell.line(),
                Source.quote(cell.text()) + " could be a fraction or have a thousands separator, and the file does"
                        + " not show which; save it without thousands separators, with commas between cells and a"
                        + " decimal point");
    }
}
