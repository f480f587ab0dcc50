package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import shaderstat.harness.builtin.Revisions;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.algebra.RuleSet;
import shaderstat.passes.revision.Options;
import shaderstat.passes.revision.Passes;
import shaderstat.passes.revision.Presets;
import shaderstat.stats.TextTable;

@Command(
        name = "passes",
        description = "List the passes, their options and the presets, or print a revision in full.",
        footer = {"", "Example:", "  shaderstat passes default > mine.toml"})
final class PassesCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "REV", description = "A preset, a TOML file or GITREF:path.")
    private @Nullable String rev;

    @CommandLine.Option(
            names = "--rules",
            description = "List the algebraic rules, in the order in which they are tried.")
    private boolean rules;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        if (rules) {
            (rev == null ? RuleSet.SHIPPED : Revisions.load(rev).rules()).all().forEach(common.out()::println);
            return ExitCode.DONE;
        }
        if (rev != null) {
            common.out().print(Revisions.load(rev).toToml());
            return ExitCode.DONE;
        }
        for (List<List<String>> rows : List.of(passes(), options(), presets())) {
            common.out().print(TextTable.of(rows));
            common.out().println();
        }
        common.out().println("Any pass can be switched off with --set PASS.enabled=false.");
        return ExitCode.DONE;
    }

    private static List<List<String>> passes() {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Pass", "Description")));
        for (Pass pass : Passes.ALL) {
            rows.add(List.of(pass.name(), pass.summary()));
        }
        return rows;
    }

    private static List<List<String>> options() {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Option", "Default", "Values", "Description")));
        for (Option option : Options.ALL.values()) {
            if (!Options.isSwitch(option)) {
                String values = option.choices().isEmpty()
                        ? option.min() + ".." + option.max()
                        : String.join("|", option.choices());
                rows.add(List.of(
                        option.name(), Options.format(option, option.defaultValue()), values, option.summary()));
            }
        }
        return rows;
    }

    private static List<List<String>> presets() {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Preset", "Description")));
        for (String name : Presets.NAMES) {
            rows.add(List.of(name, Presets.named(name).description()));
        }
        return rows;
    }
}
