package shaderstat.harness.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.ProjectShaders;
import shaderstat.harness.ProjectConfig;
import shaderstat.harness.StarterConfig;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.reports.render.OutputFile;
import shaderstat.stats.InputException;

@Command(
        name = "init",
        description = "Write a commented shaderstat.toml for this project's shaders.",
        footer = {"", "Example:", "  shaderstat init --gpu navi21,polaris10"})
final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "The corpus (default: the folder in which shaders are found).")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--gpu",
            split = ",",
            paramLabel = "GPU",
            defaultValue = "navi21",
            description = "The GPUs to compile for (default: navi21).")
    private List<String> gpus;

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
        if (Files.exists(file) && !replace) {
            throw new InputException(file + " exists already; give --replace to overwrite it");
        }
        gpus.forEach(GpuModels::load);
        Path project = file.toAbsolutePath().resolveSibling("").normalize();
        List<Path> corpus = paths;
        List<String> exclude = List.of();
        if (paths.isEmpty()) {
            ProjectShaders found = ProjectShaders.find(project);
            corpus = List.of(file.resolveSibling(found.folder()));
            exclude = found.exclude();
        }
        int jobs;
        try (Corpus scanned = Corpus.scan(corpus, List.of(), exclude)) {
            scanned.warnings().forEach(warning -> err.println("shaderstat: warning: " + warning));
            jobs = scanned.jobs().size();
        }
        List<String> written =
                corpus.stream().map(path -> relative(project, path)).toList();
        String text = StarterConfig.text(
                written, exclude, gpus, db == null ? ProjectConfig.none().db().toString() : relative(project, db));
        OutputFile.write(file, out -> out.write(text));
        err.println(
                "Wrote " + file + " for the " + jobs + " shaders and pipelines in " + String.join(", ", written) + ".");
        err.println("To see what your edits since the last commit cost: shaderstat compare --before-corpus HEAD");
        return ExitCode.DONE;
    }

    /** The file is shared through version control, so it names no host's root or separator. */
    private static String relative(Path project, Path path) {
        String relative = project.relativize(path.toAbsolutePath().normalize()).toString();
        return relative.isEmpty() ? "." : relative.replace(File.separatorChar, '/');
    }
}
