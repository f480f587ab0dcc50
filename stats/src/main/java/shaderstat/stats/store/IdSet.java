package shaderstat.stats.store;

/** Some ids of a table's rows, each with its place among them in rising order. */
final class IdSet {
    static final int ABSENT = -1;

    /** The distinct ids, rising. */
    final int[] ids;

    private final long[] present;
    /** How many ids the words before each word of {@code present} hold. */
    private final int[] before;

    private IdSet(long[] present, int[] before) {
        this.present = present;
        this.before = before;
        this.ids = new int[before[present.length]];
    }

    /** They may repeat, and none is negative. */
    static IdSet of(int[] ids) {
        int largest = 0;
        for (int id : ids) {
            largest = Math.max(largest, id);
        }
        long[] present = new long[(largest >> 6) + 1];
        for (int id : ids) {
            present[id >> 6] |= 1L << id;
        }
        int[] before = new int[present.length + 1];
        for (int word = 0; word < present.length; word++) {
            before[word + 1] = before[word] + Long.bitCount(present[word]);
        }
        IdSet set = new IdSet(present, before);
        for (int id : ids) {
            set.ids[set.place(id)] = id;
        }
        return set;
    }

    int place(int id) {
        int word = id >> 6;
        if (word >= present.length || (present[word] & 1L << id) == 0) {
            return ABSENT;
        }
        return before[word] + Long.bitCount(present[word] & ((1L << id) - 1));
    }
}
