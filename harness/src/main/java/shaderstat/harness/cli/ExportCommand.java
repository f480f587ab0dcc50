package shaderstat.harness.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.stats.RunTable;
import shaderstat.stats.export.RunCsv;
import shaderstat.stats.source.RunSource;

@Command(
        name = "export",
        description = "Print a run as CSV.",
        footer = {"", "Example:", "  shaderstat export latest -o latest.csv"})
final class ExportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN", description = "A run's name, a selector such as latest, or a statistics file.")
    private String run;

    @Option(names = "--gpu", paramLabel = "GPU", description = "Choose among this GPU's runs.")
    private @Nullable String gpu;

    @Option(names = "--notes", description = "Add a last column with each failure's reason and each loop's cost.")
    private boolean notes;

    @Mixin
    private OutputOption output;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        RunSource source = gpu == null ? common.runs() : common.runsOf(gpu);
        RunTable table = source.one(run).table();
        output.write(out -> RunCsv.write(table, notes, out), common);
        return ExitCode.DONE;
    }
}
