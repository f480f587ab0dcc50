package shaderstat.harness.builtin.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.StageReader;
import shaderstat.harness.builtin.Statistics;
import shaderstat.harness.runner.CompilerThread;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrPrinter;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.measure.Measurer;
import shaderstat.passes.measure.Profile;
import shaderstat.reports.diff.Row;
import shaderstat.stats.Column;
import shaderstat.stats.Status;

/** One compile by the built-in compiler, watched from start to end. A compile that fails leaves what came before. */
public final class Trace {
    /**
     * The shader as it was read, or as a pass left it that changed it.
     *
     * @param run how many times that pass had run by then
     * @param idleBefore the passes that had run to no effect since the step before
     */
    record Step(String pass, int run, List<String> idleBefore, Map<String, Long> statistics) {
        String label() {
            return run > 1 ? pass + " (run " + run + ")" : pass;
        }

        long hash() {
            return statistics.getOrDefault("Hash", 0L);
        }
    }

    private final List<Step> steps = new ArrayList<>();
    private final Map<String, Integer> runs = new HashMap<>();
    private final List<String> idle = new ArrayList<>();
    private final DecisionHistory decisions = new DecisionHistory();
    private Map<String, Long> statistics = Map.of();
    private String ir = "";
    private String machineCode = "";
    private String occupancy = "";
    private @Nullable String failure;

    private Trace() {}

    static CompletableFuture<Trace> start(JobStage stage, BuiltinSetup setup) {
        return CompletableFuture.supplyAsync(() -> new Trace().compile(stage, setup), CompilerThread::start);
    }

    private Trace compile(JobStage stage, BuiltinSetup setup) {
        try {
            Shader shader = new StageReader().read(stage);
            decisions.begin(shader);
            steps.add(new Step("as read", 1, List.of(), measure(shader, new PassContext(setup.gpu(), Map.of()))));
            PassContext context = PassManager.run(shader, setup.gpu(), setup.revision(), this::afterPass);
            decisions.end(shader, context);
            statistics = measure(shader, context);
            Profile profile = Measurer.profile(shader, setup.gpu());
            occupancy = profile.measurement().occupancy().describe();
            machineCode = profile.listing();
            ir = IrPrinter.print(shader);
        } catch (RuntimeException | StackOverflowError e) {
            Outcome outcome = Outcome.of(e);
            failure = outcome.status().label() + ": " + outcome.reason();
        }
        return this;
    }

    private void afterPass(Pass pass, boolean changed, Shader shader, PassContext context) {
        int run = runs.merge(pass.name(), 1, Integer::sum);
        if (!changed) {
            idle.add(pass.name());
            return;
        }
        steps.add(new Step(pass.name(), run, List.copyOf(idle), measure(shader, context)));
        idle.clear();
        decisions.afterPass(pass.name(), shader);
    }

    private static Map<String, Long> measure(Shader shader, PassContext context) {
        Executable measured = Statistics.measure(shader, context);
        Map<String, Long> values = new LinkedHashMap<>();
        for (int i = 0; i < measured.values().length; i++) {
            values.put(measured.fields().get(i).statistic(), measured.values()[i]);
        }
        return values;
    }

    /** Whether it ended as the run recorded. */
    boolean reproduces(Row row) {
        if (failure != null || row.status() != Status.OK) {
            return Objects.equals(failure, row.trouble());
        }
        for (Column column : row.table().columns()) {
            Long now = statistics.get(column.statistic().name());
            if (now != null && column.statistic().affects() && column.has(row.index())) {
                long then = column.statistic().isHash() ? column.hash(row.index()) : (long) column.value(row.index());
                if (now != then) {
                    return false;
                }
            }
        }
        return true;
    }

    /** None if the shader could not be read. */
    List<Step> steps() {
        return steps;
    }

    boolean ran(String pass) {
        return runs.containsKey(pass);
    }

    DecisionHistory decisions() {
        return decisions;
    }

    String ir() {
        return ir;
    }

    String machineCode() {
        return machineCode;
    }

    String occupancy() {
        return occupancy;
    }

    /** The status and its reason, unless it compiled. */
    @Nullable
    String failure() {
        return failure;
    }
}
