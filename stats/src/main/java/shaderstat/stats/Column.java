package shaderstat.stats;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * One statistic's values for every row of a table. A row may lack a value.
 *
 * <p>Nearly all statistics are small counts, so a column holds 32 bits a row until it meets a value that needs 64.
 */
public final class Column {
    private static final int NO_COUNT = Integer.MIN_VALUE;
    private static final long NO_BITS = Double.doubleToRawLongBits(Double.NaN);

    private Statistic statistic;
    private boolean wide;
    private int[] counts = {};
    /** A double's bits, or a hash. */
    private long[] bits = {};

    Column(Statistic statistic, int capacity) {
        this.statistic = statistic;
        this.wide = statistic.isHash();
        resize(capacity);
    }

    /** A column of figures that follow from others. A row for which the function gives NaN has none. */
    public static Column computed(Statistic statistic, int rows, IntToDoubleFunction values) {
        Column column = new Column(statistic, rows);
        for (int row = 0; row < rows; row++) {
            column.set(row, values.applyAsDouble(row));
        }
        return column;
    }

    /** While its table is being built. */
    void rename(Statistic renamed) {
        statistic = renamed;
    }

    public Statistic statistic() {
        return statistic;
    }

    public boolean has(int row) {
        return wide ? bits[row] != NO_BITS : counts[row] != NO_COUNT;
    }

    /** The value, or NaN where the row has none. Whole numbers are exact up to 2^53. Not for a hash. */
    public double value(int row) {
        if (wide) {
            return Double.longBitsToDouble(bits[row]);
        }
        int count = counts[row];
        return count == NO_COUNT ? Double.NaN : count;
    }

    /** The value in a column of hashes, where the row {@linkplain #has has} one. */
    public long hash(int row) {
        return bits[row];
    }

    /** Whether both rows have a value and the two differ. Serves for hashes too. */
    public boolean differs(int row, Column other, int otherRow) {
        if (!has(row) || !other.has(otherRow)) {
            return false;
        }
        return statistic.isHash() ? bits[row] != other.bits[otherRow] : value(row) != other.value(otherRow);
    }

    /** Sets the mark of each pair of rows that {@linkplain #differs differ}. */
    public void markDiffering(int[] rows, Column other, int[] otherRows, boolean[] marks) {
        boolean narrow = !wide && !other.wide;
        for (int pair = 0; pair < marks.length; pair++) {
            if (!marks[pair] && !(narrow && counts[rows[pair]] == other.counts[otherRows[pair]])) {
                marks[pair] = differs(rows[pair], other, otherRows[pair]);
            }
        }
    }

    /** Sets a count, or a hash in a column of hashes. */
    void set(int row, long value) {
        if (!wide && value == (int) value && value != NO_COUNT) {
            counts[row] = (int) value;
        } else if (statistic.isHash()) {
            bits[row] = value;
        } else {
            setWide(row, (double) value);
        }
    }

    void set(int row, double value) {
        if (value == (int) value) {
            set(row, (long) value);
        } else if (Double.isFinite(value)) {
            setWide(row, value);
        }
    }

    private void setWide(int row, double value) {
        if (!wide) {
            bits = new long[counts.length];
            for (int i = 0; i < bits.length; i++) {
                bits[i] = Double.doubleToRawLongBits(value(i));
            }
            counts = new int[0];
            wide = true;
        }
        bits[row] = Double.doubleToRawLongBits(value);
    }

    void resize(int capacity) {
        if (wide) {
            int old = Math.min(bits.length, capacity);
            bits = Arrays.copyOf(bits, capacity);
            Arrays.fill(bits, old, capacity, NO_BITS);
        } else {
            int old = Math.min(counts.length, capacity);
            counts = Arrays.copyOf(counts, capacity);
            Arrays.fill(counts, old, capacity, NO_COUNT);
        }
    }

    /** Makes row {@code i} what row {@code order[i]} was. */
    void reorder(int[] order) {
        if (wide) {
            long[] moved = new long[order.length];
            for (int i = 0; i < order.length; i++) {
                moved[i] = bits[order[i]];
            }
            bits = moved;
        } else {
            counts = RowOrder.gather(counts, order);
        }
    }

    boolean isEmpty(int rows) {
        for (int row = 0; row < rows; row++) {
            if (has(row)) {
                return false;
            }
        }
        return true;
    }
}
