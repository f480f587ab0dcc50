package shaderstat.stats.importer;

import java.util.Locale;
import java.util.Set;
import shaderstat.stats.InputException;
import shaderstat.stats.Statistic;
import shaderstat.stats.TableBuilder;

/** Reads the cells of one statistic. A column with no number in it is a remark; text among numbers is a mistake. */
final class ValueColumn {
    private static final Set<String> NO_VALUE = Set.of("-", "n/a", "na", "nan", "-nan", "null", "none");
    private static final int HEX_DIGITS = 16;

    private final Statistic statistic;
    private final TableBuilder table;
    private final int column;
    private final DecimalMarks decimals;
    private boolean hasNumber;
    private long firstTextLine;
    private String firstText = "";

    ValueColumn(Statistic statistic, TableBuilder table, DecimalMarks decimals) {
        this.statistic = statistic;
        this.table = table;
        this.column = table.column(statistic);
        this.decimals = decimals;
    }

    void read(Cells cells, int cell) {
        long count = cells.count(cell);
        if (count != Cells.NOT_A_COUNT) {
            table.set(column, count);
            hasNumber = true;
        } else if (!cells.text(cell).isEmpty()) {
            readText(cells.text(cell), cells.line());
        }
    }

    private void readText(String text, long line) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (SpelledNumber.isRounded(text)) {
            throw new InputException(statistic.name() + " " + Source.quote(text)
                    + " was rounded by a spreadsheet; use the original file");
        }
        if (statistic.isHash() ? readHash(lower) : readNumber(text, lower, line)) {
            hasNumber = true;
        } else if (firstText.isEmpty() && !NO_VALUE.contains(lower)) {
            firstText = text;
            firstTextLine = line;
        }
    }

    private boolean readNumber(String text, String lower, long line) {
        SpelledNumber number = SpelledNumber.parse(text);
        if (number != null) {
            decimals.set(table, column, statistic.isCount(), line, text, number);
        } else if (lower.equals("true") || lower.equals("false")) {
            table.set(column, lower.equals("true") ? 1 : 0);
        } else {
            return lower.startsWith("0x") && readWhole(lower.substring(2), 16);
        }
        return true;
    }

    private boolean readHash(String lower) {
        if (lower.startsWith("0x")) {
            return readWhole(lower.substring(2), 16);
        }
        if (readWhole(lower, 10)) {
            return true;
        }
        SpelledNumber formatted = lower.contains("e") ? null : SpelledNumber.parse(lower);
        if (formatted != null) {
            table.set(column, (long) formatted.asWhole());
            return true;
        }
        // Another tool's digest, of which 64 bits are enough to tell that code changed.
        return readWhole(lower.substring(0, Math.min(lower.length(), HEX_DIGITS)), 16);
    }

    private boolean readWhole(String digits, int radix) {
        try {
            table.set(column, Long.parseUnsignedLong(digits, radix));
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    /** Reports the text that was met, once it is known whether the column has numbers too. */
    void finish(Source source) {
        if (firstText.isEmpty()) {
            return;
        }
        if (hasNumber || statistic.isCatalogued()) {
            throw source.error(firstTextLine, statistic.name() + " is " + Source.quote(firstText) + ", not a number");
        }
        source.warn(firstTextLine, "column " + Source.quote(statistic.name()) + " has no numbers and is left out");
    }
}
