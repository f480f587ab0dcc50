package shaderstat.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import shaderstat.corpus.process.BuildCommand;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.ProjectConfig;
import shaderstat.stats.InputException;

/** Which shaders a command compiles. */
final class CorpusOptions {
    @Parameters(
            paramLabel = "PATH",
            description = "Folders, shaders, .foz or .zip archives (default: corpus in shaderstat.toml).")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--include", paramLabel = "GLOB", description = "Take only the files that match.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "GLOB", description = "Leave out the files that match.")
    private List<String> exclude = new ArrayList<>();

    @Option(
            names = {"-D", "--define"},
            paramLabel = "NAME[=VALUE]",
            description = "Define a macro for every source.")
    private List<String> defines = new ArrayList<>();

    @Option(
            names = "--compiler",
            paramLabel = "[NAME=]PATH",
            description = "The program for a [[compiler]] of shaderstat.toml, such as dxc=/opt/dxc/bin/dxc.")
    private List<String> programs = new ArrayList<>();

    @Option(
            names = "--build",
            paramLabel = "CMD",
            description =
                    "A shell command to run in each side's checkout before its shaders, revision or driver are read.")
    private @Nullable String build;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    /** Whether {@code --include} may leave out files that the project's own configuration takes. */
    boolean narrows(ProjectConfig config) {
        return !include.isEmpty() && (config.include().isEmpty() || !include.containsAll(config.include()));
    }

    /** Runs the build in the working folder, if there is one. */
    CorpusSource source(CommonOptions common) {
        CorpusSource source = unbuilt(common);
        if (build != null) {
            new BuildCommand(build, spec.commandLine().getErr()).runIn(Path.of(""), "the working folder");
        }
        return source;
    }

    /** For a command that reads commits alone. */
    CorpusSource unbuilt(CommonOptions common) {
        ProjectConfig config = common.config();
        if (paths.isEmpty() && config.corpus().isEmpty()) {
            throw new InputException("name the shaders to compile, or set corpus in " + ProjectConfig.FILE_NAME);
        }
        List<String> excluded = new ArrayList<>(config.exclude());
        excluded.addAll(exclude);
        CorpusSource source = new CorpusSource(
                        paths.isEmpty() ? config.corpus() : paths,
                        include.isEmpty() ? config.include() : include,
                        excluded,
                        "")
                .withSettings(common.sources().withDefines(defines).withPrograms(programs));
        return build == null
                ? source
                : source.withBuild(new BuildCommand(build, spec.commandLine().getErr())::runIn);
    }
}
