package shaderstat.harness.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import shaderstat.corpus.ProjectShaders;
import shaderstat.harness.ProjectConfig;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverOptions;
import shaderstat.harness.init.Attempt;
import shaderstat.harness.init.CiFiles;
import shaderstat.harness.init.DriverTrial;
import shaderstat.harness.init.SourceTrial;
import shaderstat.harness.init.StarterConfig;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.reports.failure.FailureCauses;
import shaderstat.reports.number.Figures;
import shaderstat.reports.render.OutputFile;
import shaderstat.stats.InputException;
import shaderstat.stats.chip.Chips;

@Command(
        name = "init",
        description = "Try this project's shaders, and write a commented shaderstat.toml for them.",
        footer = {"", "Example:", "  shaderstat init --gpu navi21,polaris10"})
final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "The corpus (default: the folder in which shaders are found).")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--gpu",
            split = ",",
            paramLabel = "GPU",
            description =
                    "The GPUs to compile for (default: one for each real driver that works here, or else navi21).")
    private List<String> gpus = new ArrayList<>();

    @Option(
            names = "--ci",
            paramLabel = "gitlab|github",
            description =
                    "Also write a merge-request gate and a nightly dashboard, on real drivers of four vendors. Replaces no file.")
    private @Nullable CiFiles ci;

    @Option(names = "--replace", description = "Replace an existing file.")
    private boolean replace;

    @Option(names = "--config", paramLabel = "FILE", description = "The file to write (default: shaderstat.toml).")
    private Path file = Path.of(ProjectConfig.FILE_NAME);

    @Option(names = "--db", paramLabel = "FILE", description = "The database that it names (default: shaderstat.db).")
    private @Nullable Path db;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        Path project = file.toAbsolutePath().resolveSibling("").normalize();
        if (!Files.exists(file) || replace) {
            writeConfig(project, err);
        } else if (ci != null) {
            err.println("Kept your " + file + ".");
        } else {
            throw new InputException(file + " exists already; give --replace to overwrite it");
        }
        if (ci != null) {
            ci.write(project, err);
        }
        return ExitCode.DONE;
    }

    private void writeConfig(Path project, PrintWriter err) throws IOException {
        gpus.stream().filter(gpu -> Chips.find(gpu).isEmpty()).forEach(GpuModels::load);
        List<Path> corpus = paths;
        List<String> exclude = List.of();
        if (paths.isEmpty()) {
            ProjectShaders found = ProjectShaders.find(project);
            corpus = List.of(file.resolveSibling(found.folder()));
            exclude = found.exclude();
        }
        List<String> written =
                corpus.stream().map(path -> relative(project, path)).toList();
        SourceTrial sources = new SourceTrial(project, corpus, exclude);
        Attempt attempt = sources.run();
        report(attempt, String.join(", ", written), err);
        sources.findings().forEach(err::println);
        List<String> real = realGpus(sources, attempt, err);
        StarterConfig config = new StarterConfig(
                written,
                exclude,
                !real.isEmpty() ? real : gpus.isEmpty() ? List.of("navi21") : gpus,
                !real.isEmpty(),
                db == null ? ProjectConfig.none().db().toString() : relative(project, db),
                sources.text());
        OutputFile.write(file, out -> out.write(config.text()));
        err.println("Wrote " + file + " for " + String.join(", ", config.gpus())
                + (real.isEmpty() ? "." : ", through their real drivers."));
        err.println("To see what your edits since the last commit cost: shaderstat compare --before-corpus HEAD");
    }

    /** None for the built-in compiler. The CI jobs install their own drivers, so those need not work here. */
    private List<String> realGpus(SourceTrial sources, Attempt attempt, PrintWriter err) {
        DriverChoice installed = new DriverChoice(DriverOptions.defaultMesa(null), null, null, Map.of());
        if (ci == null) {
            return gpus.isEmpty() ? DriverTrial.run(sources::scan, attempt, installed, err) : List.of();
        }
        List<String> chosen = gpus.isEmpty() ? DriverTrial.CANDIDATES : gpus;
        if (chosen.stream().anyMatch(gpu -> Chips.find(gpu).isEmpty())) {
            return List.of();
        }
        DriverTrial.warnOfUnmeasured(chosen, sources::scan, attempt, installed, err);
        return chosen;
    }

    private static void report(Attempt attempt, String where, PrintWriter err) {
        attempt.warnings().forEach(warning -> err.println("shaderstat: warning: " + warning));
        String untried = Figures.grouped(attempt.untried());
        err.println(
                attempt.tried() == 0
                        ? where + ": " + untried + " pipelines."
                        : where + ": " + Figures.grouped(attempt.compiled()) + " of "
                                + Figures.count(attempt.tried(), "shader") + " compile"
                                + (attempt.untried() == 0
                                        ? "."
                                        : "; " + untried + " further permutations and pipelines were not tried."));
        FailureCauses.lines(attempt.failures()).forEach(err::println);
    }

    /** The file is shared through version control, so it names no host's root or separator. */
    private static String relative(Path project, Path path) {
        String relative = project.relativize(path.toAbsolutePath().normalize()).toString();
        return relative.isEmpty() ? "." : relative.replace(File.separatorChar, '/');
    }
}
