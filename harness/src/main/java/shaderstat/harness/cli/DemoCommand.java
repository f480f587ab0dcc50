package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.corpus.BundledShaders;
import shaderstat.harness.Build;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.builtin.BuiltinBackend;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.runner.Recorder;
import shaderstat.passes.revision.Presets;
import shaderstat.reports.Comparison;
import shaderstat.reports.dashboard.Dashboard;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.render.Format;
import shaderstat.reports.render.Layout;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.Store;

@Command(
        name = "demo",
        description = "Compile the bundled shaders under each preset, print a report and write a dashboard.",
        sortOptions = false,
        footer = {"", "Example:", "  shaderstat demo --out /tmp/demo"})
final class DemoCommand implements Callable<Integer> {
    private static final String GPU = "navi21";
    private static final String BEFORE = "no-unroll";
    private static final String LABEL = "demo";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Where the dashboard, the shaders and, without --db, the database go (default: shaderstat-demo).")
    private Path out = Path.of("shaderstat-demo");

    @Mixin
    private RunnerOptions runnerOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        Files.createDirectories(out);
        common.preferDb(out.resolve("shaderstat.db"));
        List<String> names = new ArrayList<>(Presets.NAMES);
        // The dashboard reads them as a history, which should end at today's compiler.
        names.add(names.remove(names.indexOf(Presets.DEFAULT)));
        List<Run> runs = compile(names);
        Diff diff = Diff.of(runs.get(names.indexOf(BEFORE)), runs.get(names.indexOf(Presets.DEFAULT)));
        common.err().println("\nWhat loop unrolling does on " + GPU + " (" + BEFORE + " to " + Presets.DEFAULT + "):");
        Format.TEXT.write(List.of(Comparison.of(diff, Gates.NONE)), Layout.DEFAULT, common.out());
        common.out().flush();
        Path page = new Dashboard(common.db(), common.catalogue(), Build.version())
                .write(out, List.of())
                .frontPage();
        common.err()
                .println(
                        "\nEach preset is now a run. Try: shaderstat diff cost-early cost-delayed --db " + common.db());
        common.out().println("Dashboard: " + page.toAbsolutePath());
        return ExitCode.DONE;
    }

    private List<Run> compile(List<String> presets) throws IOException {
        CorpusSource source = new CorpusSource(List.of(unpackShaders()), List.of(), List.of(), "");
        BuiltinSetup setup = BuiltinSetup.of(GPU, Presets.named(Presets.DEFAULT));
        try (Recorder recorder = new Recorder(List.of(source), common.err(), common::warn);
                Backend backend = new BuiltinBackend(
                        presets.stream().map(Presets::named).map(setup::with).toList());
                Store store = Store.create(common.db(), common.catalogue())) {
            Predicate<RunInfo> own = run -> run.origin().labels().contains(LABEL);
            store.requireFree(presets, own);
            RunInfo.Origin origin = new RunInfo.Origin("", LABEL, List.of(LABEL));
            List<Run> runs =
                    recorder.compile(runnerOptions.runner(common), backend, presets, RunInfo.Shard.WHOLE, () -> origin);
            store.addAll(runs, own);
            return runs;
        }
    }

    /** A copy from an earlier demo is left alone, since it is there to be edited. */
    private Path unpackShaders() throws IOException {
        Path shaders = out.resolve("bundled-shaders");
        if (!Files.exists(shaders)) {
            Files.move(BundledShaders.copyTo(out.resolve(".bundled-shaders.part")), shaders);
        }
        return shaders;
    }
}
