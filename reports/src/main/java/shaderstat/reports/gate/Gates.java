package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.stats.Run;

/** The rules and budgets that a comparison must keep, and the regressions that are accepted from them. */
public record Gates(List<Rule> rules, List<Budget> budgets, List<Acceptance> acceptances) {
    public static final Gates NONE = new Gates(List.of(), List.of());

    public Gates(List<Rule> rules, List<Acceptance> acceptances) {
        this(rules, List.of(), acceptances);
    }

    /** Whether there is anything for a pass to claim. */
    public boolean isGated() {
        return !rules.isEmpty() || !budgets.isEmpty();
    }

    /** Only budgets apply to a run alone. */
    public Verdict judge(Run run) {
        AcceptedShaders acceptedShaders = new AcceptedShaders(acceptances);
        List<GateResult> results = budgets.stream()
                .map(budget -> BudgetGate.judge(budget, run, acceptedShaders))
                .toList();
        return new Verdict(!budgets.isEmpty(), results, acceptedShaders.used(), List.of());
    }

    /** Throws an {@code InputException} for a rule that has nothing to measure, since that gate could never fail. */
    public Verdict judge(Diff diff) {
        boolean gated = isGated();
        // Where every shader broke there are no figures for the rules, and no acceptance applies.
        boolean allBroken =
                diff.compared() == 0 && !diff.uncompared().newlyFailing().isEmpty();
        AcceptedShaders acceptedShaders = new AcceptedShaders(allBroken ? List.of() : acceptances);
        CountGates counts = new CountGates(diff, acceptedShaders);
        UnmeasuredChanges unmeasured = UnmeasuredChanges.of(diff, acceptedShaders);
        List<GateResult> results = new ArrayList<>();
        results.add(counts.stillCompiling());
        for (Rule rule : allBroken ? List.<Rule>of() : rules) {
            if (rule.scope() == Rule.Scope.LOST) {
                results.add(counts.lost(rule));
            } else if (rule.scope() == Rule.Scope.UNMATCHED) {
                results.add(counts.unmatched(rule));
            } else if (diff.compared() > 0) {
                results.add(StatisticGate.judge(rule, diff, acceptedShaders, unmeasured));
            }
        }
        for (Budget budget : allBroken ? List.<Budget>of() : budgets) {
            results.add(BudgetGate.judge(budget, diff, acceptedShaders, unmeasured));
        }
        if (!allBroken && guardsPipelines(diff)) {
            results.add(counts.pipelinesMatch());
        }
        if (gated && (diff.sourceChanges() != null || !unmeasured.all().isEmpty())) {
            results.add(unmeasured.judge());
        }
        return new Verdict(gated, results, acceptedShaders.used(), unmeasured.all());
    }

    /** A rule of the user's own on unmatched shaders takes the place of ours. */
    private boolean guardsPipelines(Diff diff) {
        return isGated()
                && rules.stream().noneMatch(rule -> rule.scope() == Rule.Scope.UNMATCHED)
                && (diff.uncompared().onlyBefore().stream().anyMatch(Row::isPipeline)
                        || diff.uncompared().onlyAfter().stream().anyMatch(Row::isPipeline));
    }
}
