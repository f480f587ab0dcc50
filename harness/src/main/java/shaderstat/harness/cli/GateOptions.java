package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.harness.ProjectConfig;
import shaderstat.reports.gate.Acceptance;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.gate.Rule;
import shaderstat.stats.toml.TomlTable;

/** The gates of a comparison: those of the project's {@code [gates]} table, and those of the command line. */
final class GateOptions {
    @Option(
            names = "--fail-on",
            paramLabel = "RULE",
            description = "Exit 1 if something gets worse by more than this: \"Instrs>0.5%\", \"app:Latency>2%\","
                    + " \"shader:VGPRs>8\", \"lost>0\".")
    private List<String> failOn = new ArrayList<>();

    @Option(names = "--accept-unmatched", description = "Let shaders that are in one run only pass the gates.")
    private boolean acceptUnmatched;

    @Mixin
    private BudgetOptions budgetOptions = new BudgetOptions();

    boolean givesRules() {
        return !failOn.isEmpty() || budgetOptions.givesBudgets();
    }

    Gates gates(ProjectConfig config) {
        TomlTable table = config.gates().allowOnly("fail-on", "accept");
        List<Rule> rules = new ArrayList<>();
        for (String rule : budgetOptions.configured(table, "fail-on")) {
            rules.add(Rule.parse(rule, table.place("fail-on")));
        }
        for (String rule : failOn) {
            rules.add(Rule.parse(rule, "--fail-on"));
        }
        Gates budgets = budgetOptions.gates(config);
        List<Acceptance> acceptances = new ArrayList<>(budgets.acceptances());
        if (acceptUnmatched) {
            acceptances.add(new Acceptance("*", List.of(Acceptance.UNMATCHED), null, "--accept-unmatched"));
        }
        return new Gates(rules, budgets.budgets(), acceptances);
    }
}
