package shaderstat.harness.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.harness.ProjectConfig;
import shaderstat.stats.Catalogue;
import shaderstat.stats.source.RunSource;

/** What every command has: the database, the project's defaults, help, and somewhere to print. */
final class CommonOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--db", paramLabel = "FILE", description = "The database of runs (default: shaderstat.db).")
    private @Nullable Path db;

    @Option(names = "--config", paramLabel = "FILE", description = "Project defaults (default: shaderstat.toml).")
    private @Nullable Path configFile;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private @Nullable ProjectConfig config;

    Path db() {
        return db != null ? db : config().db();
    }

    /** Uses this database unless {@code --db} names another. */
    void preferDb(Path file) {
        db = db != null ? db : file;
    }

    ProjectConfig config() {
        if (config == null) {
            Path file = configFile != null ? configFile : Path.of(ProjectConfig.FILE_NAME);
            config = configFile != null || Files.exists(file) ? ProjectConfig.read(file) : ProjectConfig.none();
        }
        return config;
    }

    /** The project's, with the compilers' output cached beside the database unless the command is told not to. */
    SourceSettings sources() {
        OptionSpec noCache = spec.findOption("--no-cache");
        SourceSettings settings = config().sources();
        return noCache != null && Boolean.TRUE.equals(noCache.getValue())
                ? settings
                : settings.cachedIn(Path.of(db() + ".compiled"));
    }

    Catalogue catalogue() {
        return config().catalogue();
    }

    /** Loads runs by name, selector or file. */
    RunSource runs() {
        return new RunSource(db(), catalogue(), this::warn);
    }

    /** As {@link #runs}, among those of a GPU that is given by any of its names. */
    RunSource runsOf(String gpu) {
        return runs().forGpu(GpuNames.recorded(gpu));
    }

    /** The options that another command needs to find the same database. */
    List<String> dbArguments() {
        return db != null || configFile != null ? List.of("--db", db().toString()) : List.of();
    }

    CommandSpec command() {
        return spec;
    }

    void warn(String message) {
        err().println("shaderstat: warning: " + message);
    }

    /** For results. */
    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    /** For progress and messages. */
    PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
