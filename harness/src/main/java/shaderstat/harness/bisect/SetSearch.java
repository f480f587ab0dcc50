package shaderstat.harness.bisect;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Searches the subsets of a few items for the smallest that have some effect, which the whole set is known to have. */
final class SetSearch {
    /** Every set of one size is tried while there are no more of them than this. */
    private static final int MAX_SETS_OF_A_SIZE = 128;

    private SetSearch() {}

    /**
     * The sets found.
     *
     * @param proven whether no smaller set has the effect; otherwise it is known only that no one item can be dropped
     */
    record Found(List<BitSet> sets, boolean proven) {}

    /** {@code prepare} is told of the sets that are about to be tested. */
    static Found smallest(int items, Consumer<List<BitSet>> prepare, Predicate<BitSet> hasEffect) {
        List<BitSet> sets = eachWithOneMore(List.of(new BitSet()), items);
        do {
            prepare.accept(sets);
            List<BitSet> hits = sets.stream().filter(hasEffect).toList();
            if (!hits.isEmpty()) {
                return new Found(hits, true);
            }
            sets = eachWithOneMore(sets, items);
        } while (!sets.isEmpty() && sets.size() <= MAX_SETS_OF_A_SIZE);
        return new Found(List.of(dropUnneeded(items, hasEffect)), false);
    }

    static BitSet range(int from, int to) {
        BitSet set = new BitSet();
        set.set(from, to);
        return set;
    }

    private static List<BitSet> eachWithOneMore(List<BitSet> sets, int items) {
        List<BitSet> larger = new ArrayList<>();
        for (BitSet set : sets) {
            for (int item = set.length(); item < items; item++) {
                BitSet grown = (BitSet) set.clone();
                grown.set(item);
                larger.add(grown);
            }
        }
        return larger;
    }

    private static BitSet dropUnneeded(int items, Predicate<BitSet> hasEffect) {
        BitSet set = range(0, items);
        for (int size = items + 1; set.cardinality() < size; ) {
            size = set.cardinality();
            for (int item = set.nextSetBit(0); item >= 0; item = set.nextSetBit(item + 1)) {
                set.clear(item);
                set.set(item, !hasEffect.test(set));
            }
        }
        return set;
    }
}
