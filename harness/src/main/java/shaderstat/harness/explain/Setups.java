package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.stats.RecordedVariables;
import shaderstat.stats.RunInfo;

/** Puts what a run was compiled with into words. */
final class Setups {
    private Setups() {}

    static String describe(RunInfo run) {
        RunInfo.Compiler compiler = run.compiler();
        return "'" + run.name() + "' (" + run.gpu() + ", "
                + (compiler.revision().isEmpty() ? compiler.build() : compiler.revision()) + ")";
    }

    /** A sentence on what was set otherwise, or none. */
    static List<String> contrast(RunInfo before, RunInfo after, ResultExplainer backend) {
        RunInfo.Compiler old = before.compiler();
        RunInfo.Compiler now = after.compiler();
        List<String> differences = new ArrayList<>();
        note("GPU", old.gpu(), now.gpu(), differences);
        Set<String> variables = new TreeSet<>(old.environment().keySet());
        variables.addAll(now.environment().keySet());
        for (String name : variables) {
            if (!Objects.equals(old.environment().get(name), now.environment().get(name))) {
                differences.add(RecordedVariables.change(
                        name, old.environment().get(name), now.environment().get(name)));
            }
        }
        differences.addAll(backend.differences(before, after));
        return differences.isEmpty() ? List.of() : List.of("What differs: " + String.join("; ", differences) + ".");
    }

    private static void note(String what, String before, String after, List<String> differences) {
        if (!before.equals(after)) {
            differences.add(what + ": " + before + " -> " + after);
        }
    }
}
