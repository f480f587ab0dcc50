package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import shaderstat.reports.render.Text;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;

/** Finds the shader that a user means. */
final class ShaderNames {
    private static final int MOST_LISTED = 10;
    private static final int MOST_TYPOS = 1;

    private ShaderNames() {}

    /** The full name of the one shader that fits best: by its name, else by whole parts of it, else by any part. */
    static String resolve(String typed, List<Run> runs) {
        Set<String> names = new TreeSet<>();
        for (Run run : runs) {
            for (int row = 0; row < run.table().size(); row++) {
                names.add(run.table().name(row));
            }
        }
        if (names.contains(typed)) {
            return typed;
        }
        String wanted = plain(typed);
        List<String> holders = matching(names, name -> plain(name).contains(wanted));
        if (holders.isEmpty()) {
            throw new InputException("no shader's name has '" + typed + "' in it" + nearest(wanted, names));
        }
        List<String> best = matching(holders, name -> plain(name).equals(wanted));
        best = best.isEmpty()
                ? matching(holders, name -> ("/" + plain(name) + "/").contains("/" + wanted + "/"))
                : best;
        best = best.isEmpty() ? holders : best;
        if (best.size() > 1) {
            int more = best.size() - MOST_LISTED;
            throw new InputException("'" + typed + "' is part of " + best.size() + " shaders' names:\n  "
                    + String.join("\n  ", best.subList(0, Math.min(best.size(), MOST_LISTED)))
                    + (more > 0 ? "\n  and " + more + " more" : ""));
        }
        return best.get(0);
    }

    /** Whole names are far from a mistyped part by any edit distance, so this goes by the letters that they share. */
    private static String nearest(String wanted, Set<String> names) {
        LongestCommonSubsequence shared = new LongestCommonSubsequence();
        List<String> near = matching(names, name -> shared.apply(wanted, plain(name)) >= wanted.length() - MOST_TYPOS);
        near.sort(Comparator.comparingInt(String::length));
        return near.isEmpty()
                ? ""
                : "; the nearest:\n  " + String.join("\n  ", near.subList(0, Math.min(near.size(), 3)));
    }

    private static List<String> matching(Iterable<String> names, Predicate<String> test) {
        List<String> found = new ArrayList<>();
        for (String name : names) {
            if (test.test(name)) {
                found.add(name);
            }
        }
        return found;
    }

    /** The shader-db format puts a space before the stage and a colon after it, and CSV has commas between the parts. */
    private static String plain(String name) {
        String bare = Text.printable(name).strip();
        return bare.substring(0, bare.length() - (bare.endsWith(":") ? 1 : 0))
                .replace(' ', '/')
                .replace(',', '/')
                .toLowerCase(Locale.ROOT);
    }
}
