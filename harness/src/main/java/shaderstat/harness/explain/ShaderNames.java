package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import shaderstat.reports.diff.Counterparts;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.render.Text;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;

/** Finds the shader that a user means. */
final class ShaderNames {
    private static final int MOST_LISTED = 10;
    private static final int MOST_TYPOS = 1;

    private ShaderNames() {}

    static Row find(String typed, Run run) {
        return rowOf(run, resolve(typed, namesIn(run)));
    }

    /** A shader that the comparison follows through a change of name answers to either. */
    static Counterparts find(String typed, Run before, Run after) {
        Set<String> names = namesIn(after);
        Set<String> old = namesIn(before);
        List<Counterparts> renamed = names.equals(old) ? List.of() : renamed(before, after);
        renamed.stream()
                .map(each -> each.before().name())
                .filter(name -> !name.equals(typed))
                .forEach(old::remove);
        names.addAll(old);
        String name = resolve(typed, names);
        return renamed.stream()
                .filter(each -> each.after().name().equals(name)
                        || (each.before().name().equals(name) && !namesIn(after).contains(name)))
                .findFirst()
                .orElseGet(() -> new Counterparts(rowOf(before, name), rowOf(after, name)));
    }

    private static List<Counterparts> renamed(Run before, Run after) {
        try {
            return Diff.of(before, after).renamed();
        } catch (InputException nothingInCommon) {
            return List.of();
        }
    }

    private static Set<String> namesIn(Run run) {
        return IntStream.range(0, run.table().size())
                .mapToObj(run.table()::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Row rowOf(Run run, String name) {
        for (int row = 0; row < run.table().size(); row++) {
            if (run.table().name(row).equals(name)) {
                return new Row(run.table(), row);
            }
        }
        throw new InputException(
                name + " is not in '" + run.info().name() + "'; give the other run alone to explain it");
    }

    /** The full name of the one shader that fits best: by its name, else by whole parts of it, else by any part. */
    private static String resolve(String typed, Set<String> names) {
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
