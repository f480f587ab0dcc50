package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;

/** The rules that a comparison must keep, and the regressions that are accepted from them. */
public record Gates(List<Rule> rules, List<Acceptance> acceptances) {
    public static final Gates NONE = new Gates(List.of(), List.of());

    /** Throws an {@code InputException} for a rule that has nothing to measure, since that gate could never fail. */
    public Verdict judge(Diff diff) {
        AcceptedShaders acceptedShaders = new AcceptedShaders(diff.compared() > 0 ? acceptances : List.of());
        CountGates counts = new CountGates(diff, acceptedShaders);
        List<GateResult> results = new ArrayList<>();
        results.add(counts.stillCompiling());
        // Where every shader broke there are no figures for the rules, and no acceptance applies.
        if (diff.compared() == 0) {
            return new Verdict(!rules.isEmpty(), results, acceptedShaders.used());
        }
        for (Rule rule : rules) {
            results.add(
                    switch (rule.scope()) {
                        case TOTAL -> new StatisticGate(rule, diff, acceptedShaders).onTotal();
                        case APP -> new StatisticGate(rule, diff, acceptedShaders).onApps();
                        case SHADER -> new StatisticGate(rule, diff, acceptedShaders).onShaders();
                        case LOST -> counts.lost(rule);
                        case UNMATCHED -> counts.unmatched(rule);
                    });
        }
        if (guardsPipelines(diff)) {
            results.add(counts.pipelinesMatch());
        }
        return new Verdict(!rules.isEmpty(), results, acceptedShaders.used());
    }

    /** A rule of the user's own on unmatched shaders takes the place of ours. */
    private boolean guardsPipelines(Diff diff) {
        return !rules.isEmpty()
                && rules.stream().noneMatch(rule -> rule.scope() == Rule.Scope.UNMATCHED)
                && (diff.uncompared().onlyBefore().stream().anyMatch(Row::isPipeline)
                        || diff.uncompared().onlyAfter().stream().anyMatch(Row::isPipeline));
    }
}
