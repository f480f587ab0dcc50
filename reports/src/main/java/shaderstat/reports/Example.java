package shaderstat.reports;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Permutations;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.gate.GateResult;

/**
 * A shader that a report shows in full.
 *
 * @param pair its number in the comparison's diff
 * @param statistic the one that it was chosen for; null if none moved
 */
public record Example(
        Kind kind, int pair, Row shader, @Nullable StatisticDiff statistic) {
    private static final int OF_A_KIND = 3;

    /** Each is compiled again, and takes room on the page. */
    private static final int MOST_FAILED = 200;

    public enum Kind {
        FAILED,
        WORST,
        BEST,
        SMALLEST
    }

    public boolean isRegression() {
        return kind == Kind.FAILED || kind == Kind.WORST;
    }

    /** Those that failed a gate, the worst in each statistic that moved, then the best and the smallest. */
    static List<Example> choose(Comparison comparison) {
        Diff diff = comparison.diff();
        StatisticDiff focus = comparison.focus();
        Map<Integer, Example> chosen = new LinkedHashMap<>();
        failed(comparison).forEach(example -> chosen.put(example.pair, example));
        for (Kind kind : List.of(Kind.WORST, Kind.BEST, Kind.SMALLEST)) {
            int wanted = chosen.size() + OF_A_KIND;
            // The smallest are there to be easy to read, so they make up their number from further down.
            for (Permutations file : comparison.ranked(kind, kind == Kind.SMALLEST ? wanted : OF_A_KIND)) {
                String name = Permutations.fileOf(diff.afterRow(file.pair()));
                boolean shown = chosen.values().stream()
                        .anyMatch(each -> Permutations.fileOf(each.shader).equals(name));
                if (chosen.size() < wanted && !shown) {
                    chosen.putIfAbsent(file.pair(), new Example(kind, file.pair(), diff.afterRow(file.pair()), focus));
                }
            }
            for (StatisticDiff statistic : kind == Kind.WORST ? diff.changedStatistics() : List.<StatisticDiff>of()) {
                for (int pair : Ranking.top(statistic.hurt(), statistic::relativeSize, statistic.isJudged() ? 1 : 0)) {
                    chosen.putIfAbsent(pair, new Example(kind, pair, diff.afterRow(pair), statistic));
                }
            }
        }
        return List.copyOf(chosen.values());
    }

    /** Each file's worst permutation comes before any file's second. */
    private static List<Example> failed(Comparison comparison) {
        Diff diff = comparison.diff();
        Map<Integer, Example> failed = new LinkedHashMap<>();
        for (GateResult gate : comparison.verdict().failures()) {
            StatisticDiff statistic = gate.statistic().isEmpty() ? null : diff.find(gate.statistic());
            gate.pairs()
                    .forEach(pair ->
                            failed.putIfAbsent(pair, new Example(Kind.FAILED, pair, diff.afterRow(pair), statistic)));
        }
        Set<String> files = new HashSet<>();
        List<Example> first = new ArrayList<>();
        List<Example> later = new ArrayList<>();
        failed.values()
                .forEach(example -> (files.add(Permutations.fileOf(example.shader)) ? first : later).add(example));
        return Stream.concat(first.stream(), later.stream()).limit(MOST_FAILED).toList();
    }
}
