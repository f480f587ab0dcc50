package shaderstat.stats.store;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One column of many rows, fetched as a single value, because a call into the driver for each cell would take most of
 * a comparison's time.
 */
final class ValueList {
    /** What {@link #nextBits} gives for NULL. */
    static final long NONE = Double.doubleToRawLongBits(Double.NaN);

    /** No UTF-8 text has this byte. */
    private static final byte SEPARATOR = (byte) 0xff;

    final byte[] bytes;
    /** Where the value that was read last starts and ends. */
    int from;

    int to = -1;

    ValueList(ResultSet row, int column) throws SQLException {
        bytes = Objects.requireNonNullElse(row.getBytes(column), new byte[0]);
    }

    /** The SQL that selects a list for each column and each statistic, each after a comma. */
    static String of(List<String> columns, List<ResultColumns.Stored> statistics) {
        List<String> values = new ArrayList<>(columns);
        for (ResultColumns.Stored statistic : statistics) {
            values.add(statistic.value());
        }
        StringBuilder sql = new StringBuilder();
        for (String value : values) {
            sql.append(", group_concat(ifnull(").append(value).append(", ''), CAST(x'ff' AS TEXT))");
        }
        return sql.toString();
    }

    void next() {
        byte[] text = bytes;
        from = to + 1;
        int end = from;
        while (end < text.length && text[end] != SEPARATOR) {
            end++;
        }
        to = end;
    }

    String nextText() {
        next();
        return from >= to ? "" : new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    void readBits(boolean whole, long[] into, int first, int end) {
        for (int i = first; i < end; i++) {
            into[i] = nextBits(whole);
        }
    }

    /** The next value as it is if it is {@code whole}, and otherwise as the bits of a double. */
    long nextBits(boolean whole) {
        byte[] text = bytes;
        from = to + 1;
        int at = from;
        boolean negative = at < text.length && text[at] == '-';
        at += negative ? 1 : 0;
        long number = 0;
        int digit;
        while (at < text.length && (digit = text[at] - '0') >= 0 && digit <= 9) {
            number = number * 10 + digit;
            at++;
        }
        if (at < text.length && text[at] != SEPARATOR) {
            return Double.doubleToRawLongBits(fraction(nextText()));
        }
        to = at;
        number = negative ? -number : number;
        return at == from ? NONE : whole ? number : Double.doubleToRawLongBits((double) number);
    }

    private static double fraction(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException damaged) {
            // The run's checksum will not match.
            return Double.POSITIVE_INFINITY;
        }
    }
}
