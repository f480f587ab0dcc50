package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.corpus.Corpus;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.Revisions;
import shaderstat.harness.builtin.Statistics;
import shaderstat.harness.sweep.Grid;
import shaderstat.harness.sweep.Sweeper;
import shaderstat.passes.revision.Revision;
import shaderstat.reports.render.OutputFile;
import shaderstat.reports.sweep.Sweep;
import shaderstat.reports.sweep.SweepReport;
import shaderstat.stats.InputException;
import shaderstat.stats.Statistic;

@Command(
        name = "sweep",
        description = "Try every combination of some options' values, and show the trade-off.",
        sortOptions = false,
        footer = {
            "",
            "Example:",
            "  shaderstat sweep shaders/ --gpu navi21 --set unroll.max-iterations=8,16,32,64 -o sweep.html -o sweep.csv"
        })
final class SweepCommand implements Callable<Integer> {
    @Option(names = "--set", required = true, paramLabel = "KEY=A,B,...", description = "An option and its values.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = "--stats",
            split = ",",
            defaultValue = "Instrs,Latency",
            paramLabel = "STAT",
            description = "The statistics to trade off (default: Instrs,Latency).")
    private List<String> stats = new ArrayList<>();

    @Option(names = "--format", paramLabel = "text|csv|html", description = "What to print (default: text).")
    private SweepReport format = SweepReport.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Also write a .csv file or an .html plot; may be repeated.")
    private List<Path> outputs = new ArrayList<>();

    @Mixin
    private GpuOptions gpuOptions;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private RunnerOptions runnerOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        Revision base = Revisions.load(gpuOptions.rev(common.config()));
        Grid grid = Grid.of(base, settings);
        List<Statistic> statistics = stats.stream()
                .map(name -> Statistics.summable(name, common.catalogue()))
                .distinct()
                .toList();
        List<BuiltinSetup> setups = gpuOptions.gpus(common.config()).stream()
                .map(gpu -> BuiltinSetup.of(gpu, base))
                .toList();
        List<SweepReport> formats = outputs.stream().map(SweepCommand::formatOf).toList();
        List<Sweep> sweeps = new ArrayList<>();
        try (Corpus corpus = corpusOptions.source(common.config()).scan()) {
            corpus.warnings().forEach(common::warn);
            for (BuiltinSetup setup : setups) {
                sweeps.add(Sweeper.run(setup, grid, statistics, corpus.jobs(), runnerOptions.runner(common)));
            }
        }
        format.write(sweeps, common.out());
        for (int i = 0; i < outputs.size(); i++) {
            SweepReport ofFile = formats.get(i);
            OutputFile.write(outputs.get(i), out -> ofFile.write(sweeps, out));
        }
        return ExitCode.DONE;
    }

    private static SweepReport formatOf(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".csv") && !name.endsWith(".html")) {
            throw new InputException("-o " + file + ": the name must end in .csv or .html");
        }
        return name.endsWith(".csv") ? SweepReport.CSV : SweepReport.HTML;
    }
}
