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
import shaderstat.harness.builtin.Revisions;
import shaderstat.harness.builtin.Statistics;
import shaderstat.harness.sweep.Grid;
import shaderstat.harness.sweep.Sweeper;
import shaderstat.reports.render.OutputFile;
import shaderstat.reports.sweep.Sweep;
import shaderstat.reports.sweep.SweepReport;
import shaderstat.stats.InputException;

@Command(
        name = "sweep",
        description = "Try every combination of some options' values, and show the trade-off.",
        sortOptions = false,
        footer = {
            "",
            "Example:",
            "  shaderstat sweep shaders/ --gpu navi21 --set unroll.max-iterations=8,16,32,64 -o sweep.html -o sweep.csv",
            "  shaderstat sweep fossils/ --gpu navi21 --backend vulkan --set ACO_DEBUG=nosched,novn,nosched+novn"
        })
final class SweepCommand implements Callable<Integer> {
    @Option(
            names = "--set",
            required = true,
            paramLabel = "KEY=A,B,...",
            description =
                    "An option of the revision, or a variable of the driver, and its values. In a variable's value, + joins flags.")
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
    private CompileOptions compile;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        Grid grid = Grid.of(Revisions.load(compile.rev(common)), compile.variables(), settings);
        if (!grid.variesDriver()) {
            stats.forEach(name -> Statistics.requireSummable(name, common.catalogue()));
        }
        List<SweepReport> formats = outputs.stream().map(SweepCommand::formatOf).toList();
        List<Sweep> sweeps = new ArrayList<>();
        try (Corpus corpus = corpusOptions.source(common).scan()) {
            corpus.warnings().forEach(common::warn);
            for (String gpu : compile.gpus(common)) {
                sweeps.add(Sweeper.run(
                        sides -> compile.open(List.of(gpu), sides, common),
                        grid,
                        stats,
                        corpus.jobs(),
                        compile.runner(common)));
            }
        }
        format.write(sweeps, common.out());
        for (int i = 0; i < outputs.size(); i++) {
            SweepReport ofFile = formats.get(i);
            InputGuard.protectNamed(outputs.get(i), common);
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
