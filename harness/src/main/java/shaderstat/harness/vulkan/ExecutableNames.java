package shaderstat.harness.vulkan;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import shaderstat.corpus.job.Job;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.stats.Stages;

/** Decides which of a pipeline's executables become rows, and under which stage names. */
final class ExecutableNames {
    private static final Map<String, String> SHORT_NAMES = new ConcurrentHashMap<>();

    private ExecutableNames() {}

    /** Throws {@link ShaderException} if a job with stages would be left without a row. */
    static Map<String, DriverExecutable> byStage(Job job, List<DriverExecutable> executables) {
        Map<String, DriverExecutable> rows = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (DriverExecutable executable : executables) {
            String name = SHORT_NAMES.computeIfAbsent(executable.name(), Stages::shortName);
            if (job.recorded() == null) {
                String own = job.stages().get(0).label();
                if (!covers(executable, own)) {
                    continue;
                }
                // A loose shader keeps its own name when a partner is merged into it, so it matches on every chip.
                name = Integer.bitCount(executable.stages()) > 1 ? own : name;
            }
            int ordinal = seen.getOrDefault(name, 0) + 1;
            seen.put(name, ordinal);
            rows.put(Stages.numbered(name, ordinal), executable);
        }
        if (rows.isEmpty() && !job.stages().isEmpty()) {
            throw ShaderException.unsupported("the driver reports no executable for it");
        }
        return rows;
    }

    private static boolean covers(DriverExecutable executable, String label) {
        for (Stage stage : Stage.values()) {
            if (stage.label().equals(label)) {
                return (executable.stages() & stage.vulkanBit()) != 0;
            }
        }
        return false;
    }
}
