package shaderstat.reports.gate;

import java.util.List;

/**
 * How one gate came out.
 *
 * @param statistic the name of the statistic that it watches; empty if it counts shaders
 * @param finding what was measured, in a sentence with no full stop
 * @param offenders the first of the shaders behind a failure, the worst first
 * @param offenderCount how many there are in all
 */
public record GateResult(
        String rule, String statistic, boolean passed, String finding, List<Offender> offenders, int offenderCount) {
    /** How many offenders are kept. */
    static final int NAMED = 20;

    public record Offender(String shader, String detail) {}
}
