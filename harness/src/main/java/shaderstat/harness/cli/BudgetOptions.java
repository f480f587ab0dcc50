package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import shaderstat.harness.ProjectConfig;
import shaderstat.reports.gate.Acceptance;
import shaderstat.reports.gate.Budget;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.gate.Limit;
import shaderstat.stats.toml.TomlTable;

/** The gates that need no second run: the budgets, and what the project accepts. */
final class BudgetOptions {
    @Option(
            names = "--budget",
            paramLabel = "BUDGET",
            description = "Exit 1 if a shader's own figure is past this: \"post/*:VGPRs<=64\", \"Occupancy>=50\".")
    private List<String> typed = new ArrayList<>();

    @Option(names = "--no-gates", description = "Leave out the rules and budgets of shaderstat.toml.")
    private boolean noGates;

    boolean givesBudgets() {
        return !typed.isEmpty();
    }

    /** The texts of a key of the project's file, unless they are to be left out. */
    List<String> configured(TomlTable table, String key) {
        return noGates ? List.of() : table.strings(key);
    }

    Gates gates(ProjectConfig config) {
        TomlTable table = config.budgets().allowOnly("limits");
        List<Budget> budgets = new ArrayList<>();
        configured(table, "limits").forEach(text -> budgets.add(Budget.parse(text, table.place("limits"))));
        typed.forEach(text -> budgets.add(Budget.parse(text, "--budget")));
        List<Acceptance> acceptances = new ArrayList<>();
        config.gates().tables("accept").forEach(entry -> acceptances.add(acceptance(entry)));
        return new Gates(List.of(), budgets, acceptances);
    }

    private static Acceptance acceptance(TomlTable entry) {
        entry.allowOnly("shaders", "covers", "up-to", "reason");
        if (entry.strings("covers").isEmpty()) {
            throw entry.error(
                    "covers", "name some statistics, \"*\" for all, \"unmatched\", \"failing\" or \"unmeasured\"");
        }
        if (entry.string("reason").isBlank()) {
            throw entry.error("reason", "say why the regression is accepted");
        }
        Limit upTo = entry.has("up-to") ? Limit.parse(entry.value("up-to").toString(), entry.place("up-to")) : null;
        return new Acceptance(entry.string("shaders"), entry.strings("covers"), upTo, entry.string("reason"));
    }
}
