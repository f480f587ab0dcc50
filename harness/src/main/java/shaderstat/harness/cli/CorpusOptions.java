package shaderstat.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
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

    /** Whether {@code --include} may leave out files that the project's own configuration takes. */
    boolean narrows(ProjectConfig config) {
        return !include.isEmpty() && (config.include().isEmpty() || !include.containsAll(config.include()));
    }

    CorpusSource source(ProjectConfig config) {
        if (paths.isEmpty() && config.corpus().isEmpty()) {
            throw new InputException("name the shaders to compile, or set corpus in " + ProjectConfig.FILE_NAME);
        }
        List<String> excluded = new ArrayList<>(config.exclude());
        excluded.addAll(exclude);
        return new CorpusSource(
                paths.isEmpty() ? config.corpus() : paths,
                include.isEmpty() ? config.include() : include,
                excluded,
                "");
    }
}
