package shaderstat.harness.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.RunNames;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.harness.runner.CorpusPart;
import shaderstat.harness.runner.Recorder;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.render.GateLog;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;
import shaderstat.stats.store.NameClaim;
import shaderstat.stats.store.Store;

@Command(
        name = "run",
        description = "Compile a corpus and record its statistics as a run.",
        sortOptions = false,
        footer = {"", "Example:", "  shaderstat run shaders/ --gpu navi21 --name base --set unroll.max-iterations=16"})
final class RunCommand implements Callable<Integer> {
    @Option(
            names = "--name",
            required = true,
            paramLabel = "NAME",
            description = "The run's name. With several GPUs there is a run for each, named NAME@GPU.")
    private String name;

    @Option(names = "--replace", description = "Replace the runs of that name, for every GPU.")
    private boolean replace;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Set an option of the revision.")
    private List<String> settings = new ArrayList<>();

    @Mixin
    private CompileOptions compile;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private PartOptions partOptions;

    @Mixin
    private BudgetOptions budgetOptions;

    @Mixin
    private OriginOptions originOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        Gates gates = budgetOptions.gates(common.config());
        CorpusPart part = partOptions.part(common);
        List<Run> runs;
        CorpusSource source = corpusOptions.source(common);
        CompletableFuture<RunInfo.Origin> origin = CompletableFuture.supplyAsync(() -> origin(source));
        try (Recorder recorder = new Recorder(List.of(source), common.err(), common::warn);
                Backend backend = compile.open(List.of(new Side(null, settings, DriverChoice.NONE)), common);
                Store store = Store.create(common.db(), common.catalogue())) {
            List<String> names = RunNames.of(List.of(name), backend.targets());
            for (RunInfo other : store.requireFree(names, origin.join().branch(), old -> replace)
                    .displaced()) {
                common.err()
                        .println("The run '" + other.name() + "' of another branch is kept as '"
                                + NameClaim.displacedName(other) + "'.");
            }
            runs = recorder.compile(compile.runner(common), backend, names, part, origin::join);
            record(runs, store);
        }
        boolean passed = true;
        for (Run run : gates.isGated() ? runs : List.<Run>of()) {
            Verdict verdict = gates.judge(run);
            common.err().print(GateLog.render(run.info(), verdict));
            passed &= verdict.passed();
        }
        return passed ? ExitCode.DONE : ExitCode.CHECK_FAILED;
    }

    private RunInfo.Origin origin(CorpusSource source) {
        boolean partial = corpusOptions.narrows(common.config());
        // What a build has just made is no edit.
        return originOptions
                .origin(source.build() == null ? source.paths() : List.of())
                .withLabels(partial ? List.of(RunInfo.Origin.PARTIAL) : List.of());
    }

    /** A run is recorded whatever became of its shaders, so that the history can say why a night has no figures. */
    private void record(List<Run> runs, Store store) {
        store.addAll(runs, replace);
        for (Run run : runs) {
            boolean hasNothingToDo =
                    run.table().size() == 0 && !run.info().shard().isWhole();
            if (run.table().count(Status.OK) == 0 && !hasNothingToDo) {
                throw new InputException("no shader compiled for " + run.info().gpu() + "; the run is stored as '"
                        + run.info().name() + "', with the reasons");
            }
        }
    }
}
