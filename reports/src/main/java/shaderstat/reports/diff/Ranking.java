package shaderstat.reports.diff;

import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;

/** Picks the first few of many shaders without sorting them all. */
public final class Ranking {
    private Ranking() {}

    /** Lowest score first, and among equals the last name first: the order in which they are dropped. */
    private record Scored(int item, double score) implements Comparable<Scored> {
        @Override
        public int compareTo(Scored other) {
            int order = Double.compare(score, other.score);
            return order != 0 ? order : Integer.compare(other.item, item);
        }
    }

    /** Up to {@code limit} of the items, which are in rising order, highest score first. Ties keep their order. */
    public static int[] top(int[] items, IntToDoubleFunction score, int limit) {
        PriorityQueue<Scored> kept = new PriorityQueue<>();
        for (int item : items) {
            // Adding zero turns -0.0 into 0.0, which it must tie with.
            double value = score.applyAsDouble(item) + 0.0;
            if (kept.size() < limit) {
                kept.add(new Scored(item, value));
            } else if (limit > 0 && value > kept.element().score()) {
                kept.remove();
                kept.add(new Scored(item, value));
            }
        }
        int[] ranked = new int[kept.size()];
        for (int place = ranked.length - 1; place >= 0; place--) {
            ranked[place] = kept.remove().item();
        }
        return ranked;
    }
}
