package shaderstat.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.stats.Catalogue;
import shaderstat.stats.toml.TomlTable;

/**
 * The defaults in a project's {@code shaderstat.toml}, with its paths resolved against its own folder.
 *
 * @param mesa the folder of the Mesa to use, or null for the installed one
 * @param gates the {@code [gates]} table, which the commands that judge a comparison read
 * @param budgets likewise {@code [budgets]}, which {@code run} reads too
 */
public record ProjectConfig(
        Path db,
        List<Path> corpus,
        List<String> include,
        List<String> exclude,
        List<String> gpus,
        String backend,
        @Nullable Path mesa,
        String rev,
        SourceSettings sources,
        TomlTable gates,
        TomlTable budgets,
        Catalogue catalogue) {
    public static final String FILE_NAME = "shaderstat.toml";

    public static ProjectConfig none() {
        return of(TomlTable.empty(FILE_NAME), Path.of(FILE_NAME));
    }

    public static ProjectConfig read(Path file) {
        return of(TomlTable.read(file), file);
    }

    private static ProjectConfig of(TomlTable table, Path file) {
        table.allowOnly(
                "db",
                "corpus",
                "include",
                "exclude",
                "gpus",
                "backend",
                "mesa",
                "rev",
                "sources",
                "compiler",
                "gates",
                "budgets",
                "statistics");
        List<Path> corpus = new ArrayList<>();
        for (String path : table.strings("corpus")) {
            corpus.add(file.resolveSibling(path));
        }
        String mesa = table.string("mesa", "");
        String rev = table.string("rev", "default");
        return new ProjectConfig(
                file.resolveSibling(table.string("db", "shaderstat.db")),
                corpus,
                table.strings("include"),
                table.strings("exclude"),
                table.strings("gpus"),
                table.string("backend", "builtin"),
                mesa.isEmpty() ? null : file.resolveSibling(mesa),
                rev.endsWith(".toml") && !rev.contains(":")
                        ? file.resolveSibling(rev).toString()
                        : rev,
                SourceSettings.read(table, file),
                table.table("gates"),
                table.table("budgets"),
                StatisticsConfig.read(table.table("statistics")));
    }
}
