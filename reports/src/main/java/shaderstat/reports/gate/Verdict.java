package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.diff.Unmeasured;

/**
 * Whether a comparison passes, and why.
 *
 * @param gated whether the user gave any rule; without one, only a shader that stops compiling fails
 * @param accepted the acceptances that some gate made use of
 * @param unmeasured the changes that were not measured, whether or not they failed a gate
 */
public record Verdict(boolean gated, List<GateResult> gates, List<Accepted> accepted, List<Unmeasured> unmeasured) {
    /** An acceptance, and how many shaders it accepted. */
    public record Accepted(String shaders, String reason, int count) {}

    public boolean passed() {
        return failures().isEmpty();
    }

    public List<GateResult> failures() {
        List<GateResult> failures = new ArrayList<>();
        for (GateResult gate : gates) {
            if (!gate.passed()) {
                failures.add(gate);
            }
        }
        return failures;
    }
}
