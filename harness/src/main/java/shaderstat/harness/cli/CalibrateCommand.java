package shaderstat.harness.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.reports.calibration.Calibration;
import shaderstat.reports.calibration.CalibrationReport;
import shaderstat.reports.calibration.CalibrationScope;
import shaderstat.reports.calibration.Side;
import shaderstat.reports.render.OutputFile;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.Chips;
import shaderstat.stats.source.RunPair;

@Command(
        name = "calibrate",
        description = "Show how closely a GPU model's run follows a real driver's.",
        sortOptions = false,
        footer = {
            "",
            "Example:",
            "  shaderstat run shaders/ --gpu navi21 --name model",
            "  shaderstat run shaders/ --gpu navi21 --name radv --backend vulkan",
            "  shaderstat calibrate model radv -o calibration.html"
        })
final class CalibrateCommand implements Callable<Integer> {
    private enum Format {
        TEXT,
        CSV,
        HTML
    }

    @Parameters(index = "0", paramLabel = "MODEL_RUN", description = "A run of the built-in compiler, or its export.")
    private String modelRun = "";

    @Parameters(index = "1", paramLabel = "DRIVER_RUN", description = "A real driver's run or statistics file.")
    private String driverRun = "";

    @Option(
            names = "--min-instrs",
            paramLabel = "N",
            description = "Leave out shaders for which the driver reports fewer instructions (default: 50).")
    private long minInstrs = 50;

    @Option(
            names = {"-S", "--stage"},
            split = ",",
            paramLabel = "STAGE",
            description = "Only these stages, such as vs.")
    private List<String> stages = new ArrayList<>();

    @Option(names = "--stats", split = ",", paramLabel = "STAT", description = "Only these statistics.")
    private List<String> stats = new ArrayList<>();

    @Option(
            names = "--held-out",
            split = ",",
            paramLabel = "APP",
            description = "Also give the figures of these apps separately.")
    private List<String> heldOut = new ArrayList<>();

    @Option(names = "--model-before", paramLabel = "RUN", description = "To compare changes: the model's run before.")
    private @Nullable String modelBefore;

    @Option(names = "--driver-before", paramLabel = "RUN", description = "To compare changes: the driver's run before.")
    private @Nullable String driverBefore;

    @Option(names = "--worst", paramLabel = "N", description = "The worst shaders to list per statistic (default: 3).")
    private int worst = 3;

    @Option(names = "--format", paramLabel = "text|csv|html", description = "What to print (default: text).")
    private Format format = Format.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Also write scatter plots to an .html file, or the figures to a .csv or .txt file.")
    private @Nullable Path output;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        if ((modelBefore == null) != (driverBefore == null)) {
            throw new InputException("--model-before and --driver-before go together");
        }
        if (worst < 0 || minInstrs < 0) {
            throw new InputException((worst < 0 ? "--worst" : "--min-instrs") + " cannot be negative");
        }
        Format ofFile = output == null ? format : formatOf(output);
        RunPair runs = common.runs().pair(modelRun, driverRun);
        warnOfMismatch(runs.before().info(), runs.after().info());
        Catalogue catalogue = common.catalogue();
        CalibrationScope scope = new CalibrationScope(
                catalogue.statistic("Instrs"),
                minInstrs,
                stages,
                heldOut,
                stats.stream().map(catalogue::statistic).distinct().toList());
        Side model = new Side(runs.before(), alignedWithDriver(modelBefore));
        Side driver = new Side(runs.after(), alignedWithDriver(driverBefore));
        CalibrationReport report = new CalibrationReport(Calibration.of(model, driver, scope), worst);
        write(report, format, common.out());
        if (output != null) {
            InputGuard.protectNamed(output, common);
            OutputFile.write(output, out -> write(report, ofFile, out));
        }
        return ExitCode.DONE;
    }

    private @Nullable Run alignedWithDriver(@Nullable String run) {
        return run == null ? null : common.runs().pair(run, driverRun).before();
    }

    private void warnOfMismatch(RunInfo model, RunInfo driver) {
        if (driver.backend().equals(BuiltinSetup.BACKEND)) {
            common.warn("'" + driver.name() + "' is a run of the built-in compiler; the driver's run comes second");
        }
        boolean sameGpu = Chips.names(model.gpu()).stream().anyMatch(driver::isOn);
        if (!model.gpu().isEmpty() && !driver.gpu().isEmpty() && !sameGpu) {
            common.warn("the model is " + model.gpu() + ", but the driver compiled for " + driver.gpu());
        }
        String version = driver.compiler().build();
        if (version.contains("Mesa ") && !version.contains(GpuModels.REFERENCE_DRIVER + ".")) {
            common.warn("the shipped models follow " + GpuModels.REFERENCE_DRIVER + ", but this is " + version);
        }
    }

    private static Format formatOf(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "html" -> Format.HTML;
            case "csv" -> Format.CSV;
            case "txt" -> Format.TEXT;
            default -> throw new InputException("-o " + file + ": the name must end in .html, .csv or .txt");
        };
    }

    private static void write(CalibrationReport report, Format format, Writer out) throws IOException {
        switch (format) {
            case TEXT -> out.write(report.text());
            case CSV -> report.csv(out);
            case HTML -> out.write(report.html());
        }
    }
}
