package shaderstat.harness.explain.code;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        List<String> candidates = alsoIn(before, after);
        List<@Nullable String> common = new ArrayList<>(candidates);
        List<Change> changes;
        try {
            changes = new MyersDiffWithLinearSpace<>(this::same).computeDiff(candidates, alsoIn(after, before), null);
        } catch (TooDifferent e) {
            return;
        }
        for (Change change : changes) {
            Collections.fill(common.subList(change.startOriginal, change.endOriginal), null);
        }
        // Each common key goes to its first occurrence, so that a loop's body lines up with the first unrolled copy.
        int old = 0;
        int now = 0;
        for (String key : common) {
            if (key != null) {
                old += before.subList(old, before.size()).indexOf(key);
                now += after.subList(now, after.size()).indexOf(key);
                partners[firstBefore + old++] = firstAfter + now++;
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
    private static List<String> alsoIn(List<String> keys, List<String> others) {
        return keys.stream().filter(new HashSet<>(others)::contains).toList();
    }
}
