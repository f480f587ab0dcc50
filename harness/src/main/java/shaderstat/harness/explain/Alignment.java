package shaderstat.harness.explain;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Pairs the lines of two listings, in order. Each {@link #refine} pairs more, in the gaps that earlier ones left. */
final class Alignment {
    static final int NONE = -1;

    /** Myers's algorithm is quadratic in the differences. Past this, what is unpaired stays so: a longer diff. */
    private static final long MAX_COMPARISONS = 50_000_000;

    private final int[] partners;
    private long comparisons;

    private static final class TooDifferent extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Alignment(int linesBefore) {
        partners = new int[linesBefore];
        Arrays.fill(partners, NONE);
    }

    /** The line after that goes with a line before, or {@link #NONE}. */
    int partner(int line) {
        return partners[line];
    }

    /** Pairs lines that have equal keys. */
    void refine(List<String> before, List<String> after) {
        int fromBefore = 0;
        int fromAfter = 0;
        for (int line = 0; line <= partners.length; line++) {
            int partner = line == partners.length ? after.size() : partners[line];
            if (partner != NONE) {
                if (line > fromBefore && partner > fromAfter) {
                    pair(before.subList(fromBefore, line), fromBefore, after.subList(fromAfter, partner), fromAfter);
                }
                fromBefore = line + 1;
                fromAfter = partner + 1;
            }
        }
    }

    private void pair(List<String> before, int firstBefore, List<String> after, int firstAfter) {
        List<Integer> old = alsoIn(before, after);
        List<Integer> now = alsoIn(after, before);
        List<Change> changes;
        try {
            changes = new MyersDiffWithLinearSpace<>(this::same)
                    .computeDiff(old.stream().map(before::get).toList(), now.stream().map(after::get).toList(), null);
        } catch (TooDifferent e) {
            return;
        }
        for (int i = 0, j = 0, next = 0; i < old.size(); ) {
            if (next < changes.size() && changes.get(next).startOriginal == i && changes.get(next).startRevised == j) {
                i = changes.get(next).endOriginal;
                j = changes.get(next++).endRevised;
            } else {
                partners[firstBefore + old.get(i++)] = firstAfter + now.get(j++);
            }
        }
    }

    private boolean same(String one, String other) {
        if (++comparisons > MAX_COMPARISONS) {
            throw new TooDifferent();
        }
        return one.equals(other);
    }

    /** A key that the other side lacks can have no partner, and leaving it out spares most of the search. */
    private static List<Integer> alsoIn(List<String> keys, List<String> others) {
        Set<String> present = new HashSet<>(others);
        List<Integer> lines = new ArrayList<>();
        for (int line = 0; line < keys.size(); line++) {
            if (present.contains(keys.get(line))) {
                lines.add(line);
            }
        }
        return lines;
    }
}
