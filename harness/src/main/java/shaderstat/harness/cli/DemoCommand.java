package shaderstat.harness.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.harness.Build;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.builtin.BuiltinBackend;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.demo.DemoFolder;
import shaderstat.harness.explain.Explainer;
import shaderstat.harness.explain.NextStep;
import shaderstat.harness.runner.CorpusPart;
import shaderstat.harness.runner.Recorder;
import shaderstat.passes.revision.Presets;
import shaderstat.reports.Comparison;
import shaderstat.reports.dashboard.Dashboard;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.html.HtmlReport;
import shaderstat.reports.render.DemoStory;
import shaderstat.reports.render.OutputFile;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.Store;

@Command(
        name = "demo",
        description = "Edit one of the bundled shaders, find the line that costs, and write a report and a dashboard.",
        sortOptions = false,
        footer = {"", "Example:", "  shaderstat demo --out /tmp/demo"})
final class DemoCommand implements Callable<Integer> {
    private static final String GPU = "navi21";
    private static final String EDITED = "edited";
    private static final String LABEL = "demo";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where the pages, the shaders and, without --db, the database go (default: shaderstat-demo).")
    private Path out = Path.of("shaderstat-demo");

    @Mixin
    private RunnerOptions runnerOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        DemoFolder folder = new DemoFolder(out);
        folder.claim();
        common.preferDb(out.resolve("shaderstat.db"));
        List<String> names = new ArrayList<>(Presets.NAMES);
        // The dashboard reads them as a history, which should end at today's compiler and then the edit.
        names.add(names.remove(names.indexOf(Presets.DEFAULT)));
        common.err()
                .println("Compiling the bundled shaders for " + GPU + " under each preset, and again after an edit.");
        Run before = compile(folder.shaders(), names, names);
        Run after = compile(folder.editedShaders(), List.of(Presets.DEFAULT), List.of(EDITED));
        Comparison comparison;
        try (Explainer explainer = new Explainer(SourceSettings.NONE, common.dbArguments())) {
            comparison =
                    explainer.withExplanations(explainer.withBlame(Comparison.of(Diff.of(before, after), Gates.NONE)));
        }
        Path dashboard = new Dashboard(
                        common.db(), common.catalogue(), Build.fingerprint().toString())
                .write(out, List.of())
                .frontPage();
        folder.markDashboard();
        String page =
                HtmlReport.render(List.of(comparison), dashboard.getFileName().toString());
        OutputFile.write(folder.report(), writer -> writer.write(page));
        common.out()
                .println("A change to " + DemoFolder.EDITED_FILE
                        + " adds a thin-film tint, renames a variable and rewords a comment.\n");
        common.out().println(DemoStory.render(comparison, LayoutOptions.terminalTakesColour()));
        common.out().println("Report:    " + folder.report().toAbsolutePath());
        common.out().println("Dashboard: " + dashboard.toAbsolutePath());
        common.out().print(NextStep.after(List.of(comparison), common.dbArguments()));
        return ExitCode.DONE;
    }

    /** Stores a run of each name, under the preset of the same index, and returns the last. */
    private Run compile(Path shaders, List<String> presets, List<String> names) {
        CorpusSource source = new CorpusSource(List.of(shaders), List.of(), List.of(), "");
        BuiltinSetup setup = BuiltinSetup.of(GPU, Presets.named(Presets.DEFAULT));
        try (Recorder recorder = new Recorder(List.of(source), new PrintWriter(Writer.nullWriter()), common::warn);
                Backend backend = new BuiltinBackend(
                        presets.stream().map(Presets::named).map(setup::with).toList());
                Store store = Store.create(common.db(), common.catalogue())) {
            Predicate<RunInfo> own = run -> run.origin().labels().contains(LABEL);
            store.requireFree(names, own);
            RunInfo.Origin origin = new RunInfo.Origin("", LABEL, List.of(LABEL));
            List<Run> runs =
                    recorder.compile(runnerOptions.runner(common), backend, names, CorpusPart.WHOLE, () -> origin);
            store.addAll(runs, own);
            return runs.get(runs.size() - 1);
        }
    }
}
