package shaderstat.harness.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.reports.diff.Extremes;
import shaderstat.reports.diff.Extremes.End;
import shaderstat.reports.render.ExtremeLists;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.VendorFigures;
import shaderstat.stats.source.RunSource;

@Command(
        name = "top",
        description = "List the worst or the best shaders of one run.",
        sortOptions = false,
        footer = {"", "Example:", "  shaderstat top latest --worst Instrs VGPRs -n 10"})
final class TopCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN", description = "A run's name, a selector such as latest, or a statistics file.")
    private String run;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many shaders a list has (default: 40).")
    private int limit = ExtremeLists.USUAL_LENGTH;

    @Option(names = "--gpu", paramLabel = "GPU", description = "Let a selector choose only among this GPU's runs.")
    private @Nullable String gpu;

    @Mixin
    private ExtremeOptions extremes;

    @Mixin
    private SelectionOptions selection;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        if (limit < 1) {
            throw new InputException("--limit: " + limit + " is not a positive number");
        }
        RunSource source = gpu == null ? common.runs() : common.runsOf(gpu);
        Run chosen = onGpu(source.one(run));
        Map<End, List<String>> wanted =
                new LinkedHashMap<>(extremes.wanted().isEmpty() ? Map.of(End.WORST, List.of()) : extremes.wanted());
        if (selection.selection().statistics().isEmpty()) {
            wanted.replaceAll((end, names) -> names.isEmpty() ? VendorFigures.rankable(chosen) : names);
        }
        List<Extremes> lists = Extremes.of(chosen, selection.selection(), wanted, limit);
        common.out().print(ExtremeLists.report(chosen.info(), lists, LayoutOptions.terminalTakesColour()));
        return ExitCode.DONE;
    }

    /** A file does not say which chip it is for, and Occupancy depends on that. */
    private Run onGpu(Run read) {
        RunInfo info = read.info();
        if (gpu == null || !info.gpu().isEmpty()) {
            return read;
        }
        return new Run(info.withCompiler(info.compiler().withGpu(gpu)), read.table());
    }
}
