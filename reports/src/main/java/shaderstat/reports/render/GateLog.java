package shaderstat.reports.render;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;

/** The notices and the verdict as plain text, for standard error: a CI log shows them wherever the report went. */
public final class GateLog {
    private static final int MOST_BLAMED = 5;

    private GateLog() {}

    /** Empty for a comparison that has no notice, no rule and no failure. */
    public static String render(List<Comparison> comparisons) {
        Set<String> shared = new LinkedHashSet<>();
        if (comparisons.size() > 1) {
            shared.addAll(comparisons.get(0).diff().notices());
            comparisons.forEach(each -> shared.retainAll(each.diff().notices()));
        }
        Text text = new Text(false);
        shared.forEach(notice -> text.line("Note: " + notice));
        return text + Text.perGpu(comparisons, each -> body(each, shared));
    }

    /** For the budgets of a run alone. */
    public static String render(RunInfo run, Verdict verdict) {
        Text text = new Text(false);
        findings(text, verdict);
        if (verdict.gated()) {
            String budgets = Figures.count(verdict.gates().size(), "budget");
            text.line(run.name()
                    + (verdict.passed()
                            ? " is within " + budgets
                            : " is past " + verdict.failures().size() + " of " + budgets)
                    + "." + (Estimates.in(run) ? " " + Estimates.NOTE : ""));
        }
        return text.toString();
    }

    private static String body(Comparison comparison, Set<String> toldAlready) {
        Text text = new Text(false);
        blame(text, comparison.blame());
        for (String notice : comparison.diff().notices()) {
            if (!toldAlready.contains(notice)) {
                text.line("Note: " + notice);
            }
        }
        Verdict verdict = comparison.verdict();
        findings(text, verdict);
        if (verdict.gated() || !verdict.passed()) {
            comparison.caveats().forEach(caveat -> text.line("Note: " + caveat));
            text.line(comparison.headline() + ". " + comparison.counts() + ".");
        }
        return text.toString();
    }

    private static void findings(Text text, Verdict verdict) {
        for (GateResult gate : verdict.failures()) {
            text.line("FAILED " + gate.rule() + ": " + gate.finding());
            offenders(text, gate);
        }
        for (Verdict.Accepted accepted : verdict.accepted()) {
            text.line("Accepted " + accepted.shaders() + " (" + Figures.count(accepted.count(), "shader") + "): "
                    + accepted.reason());
        }
    }

    private static void blame(Text text, Blame blame) {
        if (!blame.lines().isEmpty()) {
            text.line(blame.title() + ":");
            blame.lines().stream()
                    .limit(MOST_BLAMED)
                    .forEach(lines -> text.line("  " + lines.edit().place() + ": " + lines.summary()));
            if (blame.lines().size() > MOST_BLAMED) {
                text.line("  and " + Figures.count(blame.lines().size() - MOST_BLAMED, "more edit"));
            }
        }
        blame.notes().forEach(note -> text.line("Note: " + note));
    }

    static void offenders(Text text, GateResult gate) {
        for (GateResult.Offender offender : gate.files()) {
            text.line("  " + offender.shader() + ": " + offender.detailWithOthers());
        }
        int more = gate.beyond(gate.files().size());
        if (more > 0) {
            text.line("  and " + Figures.grouped(more) + " more");
        }
    }
}
