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

    /** Between texts: no UTF-8 has this byte. Numbers have SQLite's own comma, which it writes twice as fast. */
    private static final byte SEPARATOR = (byte) 0xff;

    /** A prime. */
    private static final int WORDS = 61;

    private final long[] wordKeys = new long[WORDS];
    private final String[] words = new String[WORDS];

    final byte[] bytes;
    /** Where the value that was read last starts and ends. */
    int from;

    int to = -1;

    ValueList(ResultSet row, int column) throws SQLException {
        this(Objects.requireNonNullElse(row.getBytes(column), new byte[0]));
    }

    private ValueList(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The same values, from the first. */
    ValueList copy() {
        return new ValueList(bytes);
    }

    /** The SQL that selects, each after a comma, a list for each text column, each number column and each statistic. */
    static String of(List<String> texts, List<String> numbers, List<ResultColumns.Stored> statistics) {
        StringBuilder sql = new StringBuilder();
        for (String text : texts) {
            sql.append(", group_concat(").append(text).append(", CAST(x'ff' AS TEXT))");
        }
        List<String> values = new ArrayList<>(numbers);
        for (ResultColumns.Stored statistic : statistics) {
            values.add(statistic.value());
        }
        for (String value : values) {
            sql.append(", group_concat(ifnull(").append(value).append(", ''))");
        }
        return sql.toString();
    }

    /** Moves to the next text. */
    void next() {
        moveTo(SEPARATOR);
    }

    private void moveTo(byte separator) {
        byte[] text = bytes;
        from = to + 1;
        int end = from;
        while (end < text.length && text[end] != separator) {
            end++;
        }
        to = end;
    }

    String nextText() {
        next();
        return text();
    }

    private String text() {
        return from >= to ? "" : new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    /** For a column of few and short values, such as stages, which are then not made again for each row. */
    String nextWord() {
        next();
        if (to - from >= Long.BYTES) {
            return text();
        }
        long key = 1;
        for (int i = from; i < to; i++) {
            key = key << Byte.SIZE | (bytes[i] & 0xff);
        }
        int slot = (int) (key % WORDS);
        if (wordKeys[slot] != key) {
            wordKeys[slot] = key;
            words[slot] = text();
        }
        return words[slot];
    }

    int[] ids(int count) {
        int[] ids = new int[count];
        for (int i = 0; i < count; i++) {
            ids[i] = (int) nextBits(true) & Integer.MAX_VALUE;
        }
        return ids;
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
        if (at < text.length && text[at] != ',') {
            moveTo((byte) ',');
            return Double.doubleToRawLongBits(fraction(text()));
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
