package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import shaderstat.harness.ProjectConfig;
import shaderstat.reports.gate.Acceptance;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.gate.Limit;
import shaderstat.reports.gate.Rule;
import shaderstat.stats.toml.TomlTable;

/** The gates of a comparison: those of the project's {@code [gates]} table, and those of the command line. */
final class GateOptions {
    @Option(
            names = "--fail-on",
            paramLabel = "RULE",
            description = "Exit 1 if something gets worse by more than this: 'Instrs>0.5%', 'app:Latency>2%',"
                    + " 'shader:VGPRs>8', 'lost>0'.")
    private List<String> failOn = new ArrayList<>();

    @Option(names = "--accept-unmatched", description = "Let shaders that are in one run only pass the gates.")
    private boolean acceptUnmatched;

    @Option(names = "--no-gates", description = "Leave out the rules of shaderstat.toml.")
    private boolean noGates;

    boolean givesRules() {
        return !failOn.isEmpty();
    }

    Gates gates(ProjectConfig config) {
        TomlTable table = config.gates().allowOnly("fail-on", "accept");
        List<Rule> rules = new ArrayList<>();
        for (String rule : noGates ? List.<String>of() : table.strings("fail-on")) {
            rules.add(Rule.parse(rule, table.place("fail-on")));
        }
        for (String rule : failOn) {
            rules.add(Rule.parse(rule, "--fail-on"));
        }
        List<Acceptance> acceptances = new ArrayList<>();
        for (TomlTable entry : table.tables("accept")) {
            acceptances.add(acceptance(entry));
        }
        if (acceptUnmatched) {
            acceptances.add(new Acceptance("*", List.of(Acceptance.UNMATCHED), null, "--accept-unmatched"));
        }
        return new Gates(rules, acceptances);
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
