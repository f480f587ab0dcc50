package shaderstat.passes.measure.analysis;

import java.util.Arrays;

/**
 * The ranges of bytes that the accesses of one stream cover, in rising order, and RADV's rule for joining two: the
 * joined access may fetch no more than the two did, except that a wide scalar load may fetch one dword more.
 */
final class AccessSpans {
    static final int VECTOR_BYTES = 16;
    private static final int SCALAR_BYTES = 64;

    /** Two LDS accesses of one size can be one instruction, if they are at most this many of that size apart. */
    private static final int PAIR_REACH = 255;

    private final boolean scalarTriples;
    private int[] firstKeys = new int[16];
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private int count;

    AccessSpans(boolean scalarTriples) {
        this.scalarTriples = scalarTriples;
    }

    void clear() {
        count = 0;
    }

    int count() {
        return count;
    }

    int firstKey(int span) {
        return firstKeys[span];
    }

    /** An access joins the span before if the source had them in one vector, and only an attribute may skip a part. */
    void add(int key, int address, int bytes, boolean sameVector, boolean attribute) {
        int last = count - 1;
        if (sameVector && (attribute || address <= ends[last]) && address + bytes - starts[last] <= VECTOR_BYTES) {
            ends[last] = Math.max(ends[last], address + bytes);
            return;
        }
        if (count == starts.length) {
            firstKeys = Arrays.copyOf(firstKeys, count * 2);
            starts = Arrays.copyOf(starts, count * 2);
            ends = Arrays.copyOf(ends, count * 2);
        }
        firstKeys[count] = key;
        starts[count] = address;
        ends[count++] = address + bytes;
    }

    /** The formats are not known, so attributes at successive locations are taken to lie end to end in one buffer. */
    void packAttributes() {
        int kept = 0;
        for (int span = 1; span < count; span++) {
            int bytes = ends[span] - starts[span];
            boolean follows = starts[span] == (starts[span - 1] / VECTOR_BYTES + 1) * VECTOR_BYTES;
            if (follows && ends[kept] - starts[kept] + bytes <= VECTOR_BYTES) {
                ends[kept] += bytes;
            } else {
                keep(span, ++kept);
            }
        }
        count = kept + 1;
    }

    void merge(Unit unit, boolean load) {
        for (int before = count + 1; count < before; ) {
            before = count;
            int kept = 0;
            for (int span = 1; span < count; span++) {
                if (canJoin(kept, span, unit, load)) {
                    ends[kept] = Math.max(ends[kept], ends[span]);
                } else {
                    keep(span, ++kept);
                }
            }
            count = kept + 1;
        }
        if (unit == Unit.LDS) {
            pairUp();
        }
    }

    private void keep(int span, int place) {
        firstKeys[place] = firstKeys[span];
        starts[place] = starts[span];
        ends[place] = ends[span];
    }

    private boolean canJoin(int low, int high, Unit unit, boolean load) {
        int bytes = Math.max(ends[low], ends[high]) - starts[low];
        if (unit != Unit.SMEM) {
            // LDS has no fast load of three dwords.
            boolean odd = unit == Unit.LDS && load && bytes == 3 * Integer.BYTES;
            return bytes <= VECTOR_BYTES && starts[high] <= ends[low] && !odd;
        }
        int joined = scalarDwords(dwords(bytes));
        int apart = scalarDwords(dwords(ends[low] - starts[low])) + scalarDwords(dwords(ends[high] - starts[high]));
        return bytes <= SCALAR_BYTES && joined <= apart + (joined >= VECTOR_BYTES / Integer.BYTES ? 1 : 0);
    }

    private void pairUp() {
        int kept = 0;
        for (int span = 0; span < count; span++) {
            int bytes = ends[span] - starts[span];
            keep(span, kept++);
            boolean pairs = span + 1 < count
                    && (bytes == Integer.BYTES || bytes == Long.BYTES)
                    && ends[span + 1] - starts[span + 1] == bytes
                    && starts[span + 1] - starts[span] <= PAIR_REACH * bytes;
            span += pairs ? 1 : 0;
        }
        count = kept;
    }

    private static int dwords(int bytes) {
        return (bytes + Integer.BYTES - 1) / Integer.BYTES;
    }

    /** The size of the scalar load that holds this many dwords. */
    int scalarDwords(int dwords) {
        return dwords <= 1 || (dwords == 3 && scalarTriples) ? dwords : Integer.highestOneBit(dwords - 1) * 2;
    }
}
