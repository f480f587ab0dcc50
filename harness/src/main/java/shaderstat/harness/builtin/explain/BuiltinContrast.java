package shaderstat.harness.builtin.explain;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import shaderstat.harness.builtin.explain.DecisionHistory.LoopHistory;
import shaderstat.harness.builtin.explain.Trace.Step;
import shaderstat.harness.explain.code.CodeDiff;
import shaderstat.reports.Explanation;
import shaderstat.reports.Explanation.Listing;
import shaderstat.reports.number.Figures;

/** Sets two compiles of one shader by the built-in compiler side by side. */
public final class BuiltinContrast {
    /** A change in unrolling changes the offsets of every copy, which would bury its cause. */
    private static final int MOST_ACCESSES = 8;

    private final Trace before;
    private final Trace after;
    private final List<String> findings = new ArrayList<>();
    private final List<String> decisions = new ArrayList<>();

    private BuiltinContrast(Trace before, Trace after) {
        this.before = before;
        this.after = after;
    }

    static Explanation of(Trace before, Trace after) {
        return new BuiltinContrast(before, after).explain();
    }

    private Explanation explain() {
        if (!before.steps().isEmpty() && !after.steps().isEmpty()) {
            findings.add(firstDifference());
        }
        if (before.failure() != null || after.failure() != null) {
            return new Explanation(findings, List.of());
        }
        contrastLoops();
        contrastOffsets();
        contrast("occupancy", List.of(before.occupancy()), List.of(after.occupancy()));
        contrast("passes", before.decisions().others(), after.decisions().others());
        List<String> code = CodeDiff.of(before.ir(), after.ir());
        if (code.isEmpty()) {
            findings.add("The final IR is the same.");
        }
        return new Explanation(
                findings, List.of(new Listing("Decisions that differ", decisions), new Listing("Final IR", code)));
    }

    private String firstDifference() {
        List<Step> old = before.steps();
        List<Step> now = after.steps();
        int common = 0;
        while (common < Math.min(old.size(), now.size())
                && old.get(common).hash() == now.get(common).hash()) {
            common++;
        }
        if (common == 0) {
            return "The runs differ before any pass has run: the shader itself changed.";
        }
        if (common == old.size() && common == now.size()) {
            return "The runs never differ: every pass that ran left the same code.";
        }
        if (common < Math.min(old.size(), now.size())
                && old.get(common).pass().equals(now.get(common).pass())) {
            return firstDifference(now.get(common), "differently in each run");
        }
        boolean onlyAfter =
                common == old.size() || (common < now.size() && passedOver(now.get(common), before, common));
        return firstDifference(
                (onlyAfter ? now : old).get(common), "only in the run " + (onlyAfter ? "after" : "before"));
    }

    private static String firstDifference(Step step, String how) {
        return "The runs first differ at the pass '" + step.label() + "', which changes the shader " + how + ".";
    }

    /** Whether the other compile went on to its own next change without this one, and has not just yet to make it. */
    private static boolean passedOver(Step change, Trace other, int step) {
        return !other.ran(change.pass()) || other.steps().get(step).idleBefore().contains(change.pass());
    }

    private void contrastLoops() {
        List<LoopHistory> old = before.decisions().loops();
        List<LoopHistory> now = after.decisions().loops();
        if (old.size() != now.size()) {
            findings.add("It had " + Figures.count(old.size(), "loop") + " and has " + now.size() + ".");
            old.forEach(loop -> contrast(loop.title, loop.verdicts, List.of()));
            now.forEach(loop -> contrast(loop.title, List.of(), loop.verdicts));
            return;
        }
        // Loops whose outcome changed come before those of which only the arithmetic did.
        for (boolean flipped : new boolean[] {true, false}) {
            for (int i = 0; i < now.size(); i++) {
                if ((old.get(i).unrolled != now.get(i).unrolled) == flipped) {
                    String title = now.get(i).title + (flipped ? "" : ", with the same result");
                    contrast(title, old.get(i).verdicts, now.get(i).verdicts);
                }
            }
        }
    }

    private void contrastOffsets() {
        Set<String> accesses = new LinkedHashSet<>(after.decisions().offsets().keySet());
        accesses.addAll(before.decisions().offsets().keySet());
        int differing = 0;
        for (String access : accesses) {
            List<String> old = before.decisions().offsets().getOrDefault(access, List.of("nothing folded"));
            List<String> now = after.decisions().offsets().getOrDefault(access, List.of("nothing folded"));
            if (!old.equals(now) && ++differing <= MOST_ACCESSES) {
                contrast(access, old, now);
            }
        }
        if (differing > MOST_ACCESSES) {
            decisions.add(" and the offsets at " + Figures.count(differing - MOST_ACCESSES, "more place"));
        }
    }

    private void contrast(String subject, List<String> old, List<String> now) {
        if (!old.equals(now)) {
            decisions.add(" " + subject);
            old.forEach(line -> decisions.add("-  " + line));
            now.forEach(line -> decisions.add("+  " + line));
        }
    }
}
