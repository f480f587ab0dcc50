package shaderstat.harness.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.importer.StatisticsFile;
import shaderstat.stats.store.Store;

@Command(
        name = "import",
        description = "Store a statistics file as a run.",
        footer = {"", "Example:", "  shaderstat import replay.csv --name mesa-25.0 --gpu navi21"})
final class ImportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description =
                    "A fossilize-replay CSV, a shader-db log, malioc's JSON, an export, or any CSV of names and numbers.")
    private Path file;

    @Option(names = "--name", required = true, paramLabel = "NAME", description = "The run's name.")
    private String name;

    @Option(names = "--gpu", paramLabel = "GPU", description = "The GPU that the figures are for.")
    private String gpu = "";

    @Option(
            names = "--time",
            paramLabel = "WHEN",
            description = "When they were made, as 2027-01-31 or 2027-01-31T02:00:00Z (default: now).")
    private @Nullable String time;

    @Option(names = "--replace", description = "Replace a run of the same name.")
    private boolean replace;

    @Mixin
    private OriginOptions origin;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        Instant when = time == null ? Instant.now() : parseTime(time);
        Run read = StatisticsFile.read(file, common.catalogue(), common::warn);
        String chip = gpu.isEmpty() ? read.info().gpu() : gpu;
        RunInfo.Compiler compiler = GpuNames.labelled(read.info().compiler().withGpu(GpuNames.recorded(chip)), chip);
        RunInfo info = new RunInfo(
                name, when, compiler, RunInfo.Corpus.UNKNOWN, origin.origin(List.of()), RunInfo.Shard.WHOLE);
        try (Store store = Store.create(common.db(), common.catalogue())) {
            store.add(new Run(info, read.table()), replace);
        }
        common.err().println("Imported " + read.table().size() + " shaders as '" + name + "'.");
        return ExitCode.DONE;
    }

    private static Instant parseTime(String text) {
        try {
            return text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeParseException e) {
            throw new InputException("--time: write '" + text + "' as 2027-01-31 or 2027-01-31T02:00:00Z", e);
        }
    }
}
