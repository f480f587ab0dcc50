package shaderstat.reports.render;

import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.number.Figures;

/** The notices and the verdict as plain text, for standard error: a CI log shows them wherever the report went. */
public final class GateLog {
    private GateLog() {}

    /** Empty for a comparison that has no notice, no rule and no failure. */
    public static String render(List<Comparison> comparisons) {
        return Text.perGpu(comparisons, GateLog::body);
    }

    private static String body(Comparison comparison) {
        Text text = new Text(false);
        for (String notice : comparison.diff().notices()) {
            text.line("Note: " + notice);
        }
        Verdict verdict = comparison.verdict();
        for (GateResult gate : verdict.failures()) {
            text.line("FAILED " + gate.rule() + ": " + gate.finding());
            offenders(text, gate);
        }
        for (Verdict.Accepted accepted : verdict.accepted()) {
            text.line("Accepted " + accepted.shaders() + " (" + Figures.count(accepted.count(), "shader") + "): "
                    + accepted.reason());
        }
        if (verdict.gated() || !verdict.passed()) {
            text.line(comparison.headline() + ". " + comparison.counts() + ".");
        }
        return text.toString();
    }

    static void offenders(Text text, GateResult gate) {
        for (GateResult.Offender offender : gate.offenders()) {
            text.line("  " + offender.shader() + ": " + offender.detail());
        }
        if (gate.offenderCount() > gate.offenders().size()) {
            text.line("  and "
                    + Figures.grouped(gate.offenderCount() - gate.offenders().size()) + " more");
        }
    }
}
