package shaderstat.stats.importer;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.stats.InputException;

/**
 * The row that the CSV reader is at, refilled for each one. Nearly every cell is a plain count, and those are parsed
 * straight from the reader's buffer, so that a row makes no object.
 */
final class Cells extends CsvCallbackHandler<Cells> {
    /** What {@link #count} gives for a cell that is anything but plain digits. */
    static final long NOT_A_COUNT = -1;

    private static final int MAX_COUNT_DIGITS = 18;
    /** As wide as a spreadsheet can pad a row. */
    private static final int MAX_CELLS = 16_384;

    private final long[] counts = new long[MAX_CELLS];
    /** The text of cell {@code i}, unless it is a count, runs from {@code starts[i]} to {@code starts[i + 1]}. */
    private final int[] starts = new int[MAX_CELLS + 1];

    private char[] text = new char[1024];
    private int size;
    private long line;

    long line() {
        return line;
    }

    int size() {
        return size;
    }

    /** The size less the empty cells at the end. */
    int width() {
        int width = size;
        while (width > 0 && isEmpty(width - 1)) {
            width--;
        }
        return width;
    }

    long count(int cell) {
        return cell < size ? counts[cell] : NOT_A_COUNT;
    }

    boolean hasCount() {
        for (int cell = size - 1; cell >= 0; cell--) {
            if (counts[cell] != NOT_A_COUNT) {
                return true;
            }
        }
        return false;
    }

    boolean isEmpty(int cell) {
        return cell >= size || (counts[cell] == NOT_A_COUNT && starts[cell] == starts[cell + 1]);
    }

    /** The cell less its surrounding spaces; empty for a cell that the row or the header lacks. */
    String text(int cell) {
        if (cell < 0 || cell >= size) {
            return "";
        }
        return counts[cell] == NOT_A_COUNT
                ? new String(text, starts[cell], starts[cell + 1] - starts[cell])
                : Long.toString(counts[cell]);
    }

    /** Whether the cell's text is this, found without making a string of it. */
    boolean is(int cell, char[] expected) {
        if (cell < 0 || cell >= size || counts[cell] != NOT_A_COUNT) {
            return text(cell).equals(new String(expected));
        }
        return Arrays.equals(text, starts[cell], starts[cell + 1], expected, 0, expected.length);
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int cell = 0; cell < size; cell++) {
            texts.add(text(cell));
        }
        return texts;
    }

    /** Makes the first {@code extra + 1} cells one again, as they were before a separator in it split it. */
    void joinFirst(int extra, char separator) {
        List<String> all = texts();
        List<String> first = all.subList(0, extra + 1);
        String joined = String.join(String.valueOf(separator), first);
        first.clear();
        all.add(0, joined);
        size = 0;
        for (String cell : all) {
            addField(cell.toCharArray(), 0, cell.length(), true);
        }
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        size = 0;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        if (size == MAX_CELLS) {
            throw new InputException("more than " + MAX_CELLS + " cells in a row, which is the limit");
        }
        long count = parseCount(buffer, offset, length);
        counts[size] = count;
        starts[size + 1] = count == NOT_A_COUNT ? keepText(buffer, offset, offset + length) : starts[size];
        size++;
    }

    private static long parseCount(char[] buffer, int offset, int length) {
        // With a leading zero the number would not give the text back, and the cell may be a name.
        if (length == 0 || length > MAX_COUNT_DIGITS || (buffer[offset] == '0' && length > 1)) {
            return NOT_A_COUNT;
        }
        long count = 0;
        for (int i = offset; i < offset + length; i++) {
            int digit = buffer[i] - '0';
            if (digit < 0 || digit > 9) {
                return NOT_A_COUNT;
            }
            count = count * 10 + digit;
        }
        return count;
    }

    private int keepText(char[] buffer, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && isPadding(buffer[from])) {
            from++;
        }
        while (from < to && isPadding(buffer[to - 1])) {
            to--;
        }
        int needed = starts[size] + to - from;
        if (needed > text.length) {
            text = Arrays.copyOf(text, needed * 2);
        }
        System.arraycopy(buffer, from, text, starts[size], to - from);
        return needed;
    }

    /** A byte order mark is met in mid-file where saved files were concatenated. */
    private static boolean isPadding(char c) {
        return c == ' ' || c == '\t' || c == '\u00a0' || c == '\ufeff';
    }

    @Override
    protected Cells buildRecord() {
        return this;
    }

    @Override
    protected RecordType getRecordType() {
        return size == 0 ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return size;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}
}
