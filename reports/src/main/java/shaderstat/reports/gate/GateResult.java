package shaderstat.reports.gate;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Permutations;
import shaderstat.reports.diff.Ranking;

/**
 * How one gate came out.
 *
 * @param statistic the name of the statistic that it watches; empty if it counts shaders
 * @param finding what was measured, in a sentence with no full stop
 * @param offenders the first of the shaders behind a failure, the worst first
 * @param offenderCount how many there are in all
 * @param files the same, with each file's permutations as one
 * @param pairs all of them that are pairs of the diff, the worst first
 */
public record GateResult(
        String rule,
        String statistic,
        boolean passed,
        String finding,
        List<Offender> offenders,
        int offenderCount,
        List<Offender> files,
        List<Integer> pairs) {
    /** How many offenders are kept. */
    static final int NAMED = 20;

    /** For a gate that passed, or whose offenders are no pairs. */
    public GateResult(
            String rule,
            String statistic,
            boolean passed,
            String finding,
            List<Offender> offenders,
            int offenderCount) {
        this(rule, statistic, passed, finding, offenders, offenderCount, offenders, List.of());
    }

    /** Among {@link #files}, it also stands for {@code others} more permutations. */
    public record Offender(String shader, String detail, int others) {
        public Offender(String shader, String detail) {
            this(shader, detail, 0);
        }

        public String detailWithOthers() {
            return detail + Permutations.suffix(others);
        }
    }

    /** A failure of these pairs, of which the one with the highest {@code rank} is the worst. */
    static GateResult ofPairs(
            String rule,
            String statistic,
            String finding,
            Diff diff,
            int[] pairs,
            IntToDoubleFunction rank,
            IntFunction<String> detail) {
        List<Integer> ranked =
                Arrays.stream(Ranking.top(pairs, rank, pairs.length)).boxed().toList();
        List<Offender> offenders = ranked.stream()
                .limit(NAMED)
                .map(pair -> new Offender(diff.name(pair), detail.apply(pair)))
                .toList();
        List<Offender> files = Permutations.top(diff, pairs, rank, NAMED).stream()
                .map(file -> new Offender(diff.name(file.pair()), detail.apply(file.pair()), file.others()))
                .toList();
        return new GateResult(rule, statistic, false, finding, offenders, pairs.length, files, ranked);
    }

    /** How many offenders the first {@code shown} of the {@link #files} do not stand for. */
    public int beyond(int shown) {
        return offenderCount
                - files.stream().limit(shown).mapToInt(file -> 1 + file.others).sum();
    }
}
