package shaderstat.corpus.compiler;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.stats.InputException;
import shaderstat.stats.toml.TomlTable;

/**
 * How a project compiles its sources. It comes from the working folder's own file and the command line alone, since it
 * names programs to run, and serves every side of a comparison.
 *
 * @param file the absolute path of the project's file
 * @param typed the command line's macros, which count above the file's
 * @param rules of which the first that matches a file counts
 * @param original the path of the working tree of which the corpus is a copy, if that is another
 * @param committed for a commit that has a project's file, what that says
 */
public record SourceSettings(
        Optional<Path> file,
        SourceOptions options,
        SourceOptions typed,
        List<CompilerRule> rules,
        Optional<Path> original,
        Optional<OutputCache> cache,
        Optional<SourceSettings> committed) {
    public static final SourceSettings NONE = new SourceSettings(
            Optional.empty(),
            SourceOptions.NONE,
            SourceOptions.NONE,
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());

    /** Reads {@code [sources]} and {@code [[compiler]]}. */
    public static SourceSettings read(TomlTable file, Path path) {
        List<CompilerRule> rules = new ArrayList<>();
        for (TomlTable table : file.tables("compiler")) {
            rules.add(CompilerRule.read(table));
        }
        SourceOptions options = file.has("sources")
                ? SourceOptions.read(file.table("sources").allowOnly(SourceOptions.keysAnd()))
                : SourceOptions.NONE;
        return new SourceSettings(
                Optional.of(path.toAbsolutePath().normalize()),
                options,
                SourceOptions.NONE,
                rules,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** The absolute folder that its paths start from. */
    public Optional<Path> project() {
        return file.map(Path::getParent);
    }

    /**
     * With the macros, forced includes and target that another commit's file has, so that an edit to them is measured
     * like any other. Programs and their arguments stay as they are.
     */
    public SourceSettings withOptionsOf(SourceSettings other) {
        return new SourceSettings(file, options, typed, rules, original, cache, Optional.of(other));
    }

    /** With macros from the command line, each {@code NAME} or {@code NAME=VALUE}. */
    public SourceSettings withDefines(List<String> definitions) {
        return definitions.isEmpty()
                ? this
                : new SourceSettings(
                        file,
                        options,
                        typed.then(SourceOptions.ofDefines(definitions)),
                        rules,
                        original,
                        cache,
                        committed);
    }

    /** With other executables, each {@code NAME=PATH}, or a path alone if the project has one compiler of its own. */
    public SourceSettings withPrograms(List<String> choices) {
        List<CompilerRule> chosen = new ArrayList<>(rules);
        for (String choice : choices) {
            List<String> names = rules.stream()
                    .filter(rule -> rule.tool().isPresent())
                    .map(CompilerRule::name)
                    .distinct()
                    .toList();
            String[] parts = choice.split("=", 2);
            String name = parts.length == 1 && names.size() == 1 ? names.get(0) : parts[0];
            if (!names.contains(name)) {
                throw new InputException("'" + choice + "' names no [[compiler]] of the project; write NAME=PATH"
                        + (names.isEmpty() ? ", and add one to its file" : " with one of " + String.join(", ", names)));
            }
            String typedPath = parts[parts.length - 1];
            String program =
                    new File(typedPath).getParent() == null ? typedPath : new File(typedPath).getAbsolutePath();
            for (int i = 0; i < rules.size(); i++) {
                if (rules.get(i).name().equals(name)) {
                    chosen.set(i, rules.get(i).withProgram(program));
                }
            }
        }
        return new SourceSettings(file, options, typed, chosen, original, cache, committed);
    }

    /** Whether a compile may read a file that no source or manifest names. */
    public boolean readsOtherFiles() {
        return !options.forcedIncludes().isEmpty() || rules.stream().anyMatch(CompilerRule::readsOtherFiles);
    }

    public SourceSettings cachedIn(Path folder) {
        return new SourceSettings(
                file, options, typed, rules, original, Optional.of(new OutputCache(folder)), committed);
    }

    /** For a corpus in another folder, to which the project's paths apply as they do to {@code path}. */
    public SourceSettings forCopyOf(Path path) {
        return new SourceSettings(file, options, typed, rules, Optional.of(path), cache, committed);
    }
}
