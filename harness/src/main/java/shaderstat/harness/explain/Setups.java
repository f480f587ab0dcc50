package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.passes.revision.Options;
import shaderstat.passes.revision.Revision;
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
    static List<String> contrast(Subject before, Subject after) {
        Map<String, String> old = settings(before);
        Map<String, String> now = settings(after);
        Set<String> names = new TreeSet<>(old.keySet());
        names.addAll(now.keySet());
        List<String> differences = new ArrayList<>();
        for (String name : names) {
            String was = old.getOrDefault(name, "unset");
            String is = now.getOrDefault(name, "unset");
            if (!was.equals(is)) {
                differences.add(was.contains("\n") ? name : name + " (" + was + ", then " + is + ")");
            }
        }
        return differences.isEmpty() ? List.of() : List.of("The runs differ in " + String.join(", ", differences) + ".");
    }

    private static Map<String, String> settings(Subject subject) {
        RunInfo.Compiler compiler = subject.run().compiler();
        Map<String, String> settings = new TreeMap<>(compiler.environment());
        settings.put("the GPU", compiler.gpu());
        if (!subject.isBuiltin()) {
            settings.put("the driver", compiler.build());
            return settings;
        }
        Revision revision = BuiltinSetup.of(subject.run()).revision();
        settings.put("the GPU model's figures", compiler.gpuModel());
        settings.put("the list of passes", revision.stepsToml());
        Options.ALL.forEach((name, option) -> settings.put(name, Options.format(option, option.valueIn(revision.options()))));
        return settings;
    }
}
