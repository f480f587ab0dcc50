package shaderstat.stats.importer;

import java.util.ArrayList;
import java.util.List;

/** One row of a CSV, and the line that it starts on. */
@SuppressWarnings("ArrayRecordComponent") // The parser's own array; nothing compares rows.
record Cells(String[] values, long line) {
    /** What {@link #count} gives for a cell that is anything but plain digits. */
    static final long NOT_A_COUNT = -1;

    private static final int MAX_COUNT_DIGITS = 18;

    int size() {
        return values.length;
    }

    /** The size less the empty cells at the end. */
    int width() {
        int width = values.length;
        while (width > 0 && text(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** Nearly every cell is a plain count, which needs none of the care that other spellings of a number do. */
    long count(int cell) {
        String text = cell < values.length ? values[cell] : "";
        int length = text.length();
        if (length == 0 || length > MAX_COUNT_DIGITS) {
            return NOT_A_COUNT;
        }
        long count = 0;
        for (int i = 0; i < length; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return NOT_A_COUNT;
            }
            count = count * 10 + digit;
        }
        return count;
    }

    boolean hasCount() {
        for (int cell = values.length - 1; cell >= 0; cell--) {
            if (count(cell) != NOT_A_COUNT) {
                return true;
            }
        }
        return false;
    }

    /** The cell less its surrounding spaces; empty for a cell that the row or the header lacks. */
    String text(int cell) {
        String text = cell < 0 || cell >= values.length ? "" : values[cell];
        int from = 0;
        int to = text.length();
        while (from < to && isPadding(text.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int cell = 0; cell < values.length; cell++) {
            texts.add(text(cell));
        }
        return texts;
    }

    /** The row with its first {@code extra + 1} cells as one again, as they were before a separator split them. */
    Cells joinFirst(int extra, char separator) {
        List<String> all = texts();
        all.set(extra, String.join(String.valueOf(separator), all.subList(0, extra + 1)));
        return new Cells(all.subList(extra, all.size()).toArray(new String[0]), line);
    }

    /** A byte order mark is met in mid-file where saved files were concatenated. */
    private static boolean isPadding(char c) {
        return c == ' ' || c == '\t' || c == '\u00a0' || c == '\ufeff';
    }
}
