package shaderstat.harness.cli;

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
import shaderstat.harness.runner.Recorder;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;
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

    @Option(names = "--replace", description = "Replace a run of the same name.")
    private boolean replace;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Set an option of the revision.")
    private List<String> settings = new ArrayList<>();

    @Mixin
    private CompileOptions compile;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private OriginOptions originOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        CorpusSource source = corpusOptions.source(common.config());
        CompletableFuture<RunInfo.Origin> origin = CompletableFuture.supplyAsync(originOptions::origin);
        try (Recorder recorder = new Recorder(List.of(source), common.err(), common::warn);
                Backend backend = compile.open(List.of(new Side(null, settings, DriverChoice.NONE)), common);
                Store store = Store.create(common.db(), common.catalogue())) {
            List<String> names = RunNames.of(List.of(name), backend.targets());
            RunNames.requireFree(names, replace, store);
            record(recorder.compile(compile.runner(common), backend, names, compile.shard(), origin::join), store);
        }
        return ExitCode.DONE;
    }

    /** A shard is recorded whatever became of its shaders, or one small and unlucky shard would block the merge. */
    private void record(List<Run> runs, Store store) {
        Run empty = null;
        for (Run run : runs) {
            boolean hasNothingToDo =
                    run.table().size() == 0 && !run.info().shard().isWhole();
            empty = run.table().count(Status.OK) == 0 && !hasNothingToDo ? run : empty;
        }
        if (empty == null || !empty.info().shard().isWhole()) {
            store.addAll(runs, replace);
        }
        if (empty != null) {
            throw new InputException("no shader compiled for " + empty.info().gpu());
        }
    }
}
