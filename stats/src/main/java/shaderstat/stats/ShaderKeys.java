package shaderstat.stats;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The identity of each row: numbers for its app and stage, its name as UTF-8 in one array, and its fingerprint. */
final class ShaderKeys {
    private static final int USUAL_NAME_BYTES = 16;

    int size;
    int[] app;
    int[] stage;
    long[] fingerprint;
    /** Row {@code i}'s name is {@code text[start[i]]} up to {@code text[start[i + 1]]}. */
    int[] start;

    byte[] text;

    ShaderKeys(int capacity) {
        app = new int[capacity];
        stage = new int[capacity];
        fingerprint = new long[capacity];
        start = new int[capacity + 1];
        text = new byte[capacity * USUAL_NAME_BYTES];
    }

    int capacity() {
        return app.length;
    }

    void resize(int capacity) {
        app = Arrays.copyOf(app, capacity);
        stage = Arrays.copyOf(stage, capacity);
        fingerprint = Arrays.copyOf(fingerprint, capacity);
        start = Arrays.copyOf(start, capacity + 1);
    }

    void add(int appNumber, byte[] name, int from, int to, int stageNumber) {
        int end = start[size] + to - from;
        if (end > text.length) {
            text = Arrays.copyOf(text, Math.max(end, text.length * 2));
        }
        System.arraycopy(name, from, text, start[size], to - from);
        app[size] = appNumber;
        stage[size] = stageNumber;
        start[++size] = end;
    }

    String shader(int row) {
        return new String(text, start[row], start[row + 1] - start[row], StandardCharsets.UTF_8);
    }

    /** Compares two rows' shader names in code point order. */
    int compareNames(int row, ShaderKeys other, int otherRow) {
        return Arrays.compareUnsigned(
                text, start[row], start[row + 1], other.text, other.start[otherRow], other.start[otherRow + 1]);
    }

    int compare(int row, int otherRow) {
        if (app[row] != app[otherRow]) {
            return app[row] - app[otherRow];
        }
        int byName = compareNames(row, this, otherRow);
        return byName != 0 ? byName : stage[row] - stage[otherRow];
    }

    boolean sameRowsAs(ShaderKeys other) {
        return size == other.size
                && Arrays.equals(app, 0, size, other.app, 0, size)
                && Arrays.equals(stage, 0, size, other.stage, 0, size)
                && Arrays.equals(start, 0, size + 1, other.start, 0, size + 1)
                && Arrays.equals(text, 0, start[size], other.text, 0, start[size]);
    }

    ShaderKeys reordered(int[] order) {
        ShaderKeys moved = new ShaderKeys(order.length);
        for (int row : order) {
            moved.fingerprint[moved.size] = fingerprint[row];
            moved.add(app[row], text, start[row], start[row + 1], stage[row]);
        }
        return moved;
    }
}
