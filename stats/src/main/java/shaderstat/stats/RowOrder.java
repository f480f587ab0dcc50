package shaderstat.stats;

import java.util.Arrays;

/**
 * Sorts rows by app, shader and stage. Rows with equal keys keep their order.
 *
 * <p>A few bytes of each key are packed above the row's number and sorted as plain longs, and rows that tie are sorted
 * again on the next bytes. That makes no object and follows no pointer for a comparison.
 */
final class RowOrder {
    static final int ROW_BITS = 24;
    private static final int BYTES_A_ROUND = 4;
    /** A byte is packed as itself plus one, so that the end of a name sorts before any byte. */
    private static final int BITS_A_BYTE = 9;

    private final ShaderKeys keys;
    private final long[] packed;

    private RowOrder(ShaderKeys keys) {
        this.keys = keys;
        this.packed = new long[keys.size];
    }

    /** Whether each row comes strictly after the one before. */
    static boolean isAscending(ShaderKeys keys) {
        for (int row = 1; row < keys.size; row++) {
            if (keys.compare(row - 1, row) >= 0) {
                return false;
            }
        }
        return true;
    }

    /** The rows' present numbers, in sorted order. */
    static int[] of(ShaderKeys keys) {
        RowOrder sort = new RowOrder(keys);
        sort.groupByApp();
        sort.breakTies(0, keys.size, 0);
        int[] order = new int[keys.size];
        for (int i = 0; i < order.length; i++) {
            order[i] = sort.row(i);
        }
        return order;
    }

    static int[] gather(int[] values, int[] order) {
        int[] moved = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            moved[i] = values[order[i]];
        }
        return moved;
    }

    private void groupByApp() {
        int[] next = new int[keys.size + 1];
        for (int row = 0; row < keys.size; row++) {
            next[keys.app[row] + 1]++;
        }
        for (int app = 1; app < next.length; app++) {
            next[app] += next[app - 1];
        }
        for (int row = 0; row < keys.size; row++) {
            packed[next[keys.app[row]]++] = (long) keys.app[row] << ROW_BITS | row;
        }
    }

    private void breakTies(int from, int to, int depth) {
        int end;
        for (int first = from; first < to; first = end) {
            end = first + 1;
            while (end < to && packed[end] >>> ROW_BITS == packed[first] >>> ROW_BITS) {
                end++;
            }
            if (end - first > 1) {
                sortTied(first, end, depth);
            }
        }
    }

    /** Sorts rows of one app whose names agree in their first {@code depth} bytes. */
    private void sortTied(int from, int to, int depth) {
        boolean sameName = true;
        for (int i = from + 1; i < to && sameName; i++) {
            sameName = keys.compareNames(row(from), keys, row(i)) == 0;
        }
        for (int i = from; i < to; i++) {
            int row = row(i);
            packed[i] = (sameName ? keys.stage[row] : bytesAt(row, depth)) << ROW_BITS | row;
        }
        Arrays.sort(packed, from, to);
        if (!sameName) {
            breakTies(from, to, depth + BYTES_A_ROUND);
        }
    }

    private long bytesAt(int row, int depth) {
        long bytes = 0;
        int first = keys.start[row] + depth;
        for (int at = first; at < first + BYTES_A_ROUND; at++) {
            bytes = bytes << BITS_A_BYTE | (at < keys.start[row + 1] ? (keys.text[at] & 0xff) + 1 : 0);
        }
        return bytes;
    }

    private int row(int position) {
        return (int) packed[position] & ((1 << ROW_BITS) - 1);
    }
}
