package shaderstat.reports.diff;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import shaderstat.reports.number.Figures;

/**
 * Some permutations of one stage of one file, which take one place in a list.
 *
 * @param pair the one that stands for them: the first in the list's order
 * @param others how many more there are
 */
public record Permutations(int pair, int others) {
    /** As {@link Ranking#top}, with each file once. */
    public static List<Permutations> top(Diff diff, int[] pairs, IntToDoubleFunction score, int limit) {
        Map<String, Permutations> byFile = new HashMap<>();
        for (int pair : pairs) {
            byFile.merge(
                    fileOf(diff.afterRow(pair)),
                    new Permutations(pair, 0),
                    (best, next) -> new Permutations(
                            score.applyAsDouble(next.pair) > score.applyAsDouble(best.pair) ? next.pair : best.pair,
                            best.others + 1));
        }
        int[] leaders =
                byFile.values().stream().mapToInt(Permutations::pair).sorted().toArray();
        return Arrays.stream(Ranking.top(leaders, score, limit))
                .mapToObj(pair -> Objects.requireNonNull(byFile.get(fileOf(diff.afterRow(pair)))))
                .toList();
    }

    /** A shader's full name without its defines. */
    public static String fileOf(Row row) {
        return fileOf(row.name());
    }

    public static String fileOf(String name) {
        int stage = name.lastIndexOf('/');
        int defines = name.indexOf('@', name.lastIndexOf('/', stage - 1) + 1);
        return defines < 0 || defines > stage ? name : name.substring(0, defines) + name.substring(stage);
    }

    /** What follows the name in a list; empty for a shader that stands alone. */
    public static String suffix(int others) {
        return others == 0 ? "" : " (and " + Figures.count(others, "more permutation") + ")";
    }
}
