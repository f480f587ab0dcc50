package shaderstat.reports.gate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.reports.diff.Permutations;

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
    private static final int NAMED = 20;

    /** Among {@link #files}, it also stands for {@code others} more permutations. */
    public record Offender(String shader, String detail, int others) {
        public Offender(String shader, String detail) {
            this(shader, detail, 0);
        }

        public String detailWithOthers() {
            return detail + Permutations.suffix(others);
        }
    }

    /** Takes all the offenders, the worst first. */
    static GateResult of(
            String rule,
            String statistic,
            boolean passed,
            String finding,
            List<Offender> offenders,
            List<Integer> pairs) {
        Map<String, Offender> files = new LinkedHashMap<>();
        for (Offender offender : offenders) {
            files.merge(
                    Permutations.fileOf(offender.shader),
                    offender,
                    (worst, next) -> new Offender(worst.shader, worst.detail, worst.others + 1));
        }
        return new GateResult(
                rule,
                statistic,
                passed,
                finding,
                offenders.stream().limit(NAMED).toList(),
                offenders.size(),
                files.values().stream().limit(NAMED).toList(),
                pairs);
    }

    /** How many offenders the first {@code shown} of the {@link #files} do not stand for. */
    public int beyond(int shown) {
        return offenderCount
                - files.stream().limit(shown).mapToInt(file -> 1 + file.others).sum();
    }
}
