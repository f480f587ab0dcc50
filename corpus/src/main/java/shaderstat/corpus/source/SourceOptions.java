package shaderstat.corpus.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import shaderstat.ir.Stage;
import shaderstat.stats.InputException;
import shaderstat.stats.toml.TomlTable;

/**
 * How sources are compiled, whichever compiler has them. The project's file and the manifests have the same keys for it.
 *
 * @param target a version of Vulkan such as {@code vulkan1.3}, or empty to leave it to the compiler
 */
public record SourceOptions(
        List<String> includeFolders,
        List<String> forcedIncludes,
        Map<String, String> defines,
        String target,
        Optional<Language> language,
        Optional<Stage> stage) {
    public static final SourceOptions NONE =
            new SourceOptions(List.of(), List.of(), Map.of(), "", Optional.empty(), Optional.empty());

    public static final List<String> TARGETS = List.of("vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4");

    private static final List<String> LANGUAGES = List.of("glsl", "hlsl", "slang", "wgsl");

    /** The keys that {@link #read} takes, and these others. */
    public static List<String> keysAnd(String... others) {
        return Stream.concat(
                        Stream.of("include-dirs", "force-include", "defines", "target", "language", "stage"),
                        Stream.of(others))
                .toList();
    }

    /** Paths stay as they are written. */
    public static SourceOptions read(TomlTable table) {
        return readWithoutDefines(table).then(ofDefines(defines(table)));
    }

    /** For a table whose {@code defines} has a meaning of its own. */
    public static SourceOptions readWithoutDefines(TomlTable table) {
        return new SourceOptions(
                table.strings("include-dirs"),
                table.strings("force-include"),
                Map.of(),
                oneOf(table, "target", TARGETS).orElse(""),
                oneOf(table, "language", LANGUAGES).map(word -> Language.valueOf(word.toUpperCase(Locale.ROOT))),
                oneOf(table, "stage", List.copyOf(StageNames.words())).flatMap(StageNames::ofWord));
    }

    /** From {@code NAME=VALUE}, or {@code NAME}, which stands for {@code NAME=1}. */
    public static SourceOptions ofDefines(List<String> definitions) {
        Map<String, String> defines = new TreeMap<>();
        for (String definition : definitions) {
            String[] parts = definition.split("=", 2);
            if (!parts[0].matches("[A-Za-z_]\\w*(?:\\([\\w, ]*\\))?")
                    || definition.lines().count() > 1) {
                throw new InputException("'" + definition + "' defines no macro; write NAME or NAME=VALUE");
            }
            defines.put(parts[0], parts.length > 1 ? parts[1] : "1");
        }
        return new SourceOptions(List.of(), List.of(), defines, "", Optional.empty(), Optional.empty());
    }

    private static List<String> defines(TomlTable table) {
        if (!table.has("defines") || !(table.value("defines") instanceof TomlTable macros)) {
            return table.strings("defines");
        }
        List<String> definitions = new ArrayList<>();
        for (String name : macros.keys()) {
            Object value = macros.value(name);
            if (value instanceof List || value instanceof TomlTable) {
                throw macros.error(name, "expected one value; lists belong in a manifest's [[shader]] table");
            }
            if (!value.equals(false)) {
                definitions.add(value.equals(true) ? name : name + "=" + value);
            }
        }
        return definitions;
    }

    private static Optional<String> oneOf(TomlTable table, String key, List<String> known) {
        if (!table.has(key)) {
            return Optional.empty();
        }
        String word = table.string(key);
        if (!known.contains(word.toLowerCase(Locale.ROOT))) {
            throw new InputException(table.place(key) + ": unknown " + key + " '" + word + "'", word, known);
        }
        return Optional.of(word.toLowerCase(Locale.ROOT));
    }

    /** With each path as written turned into a name from the root of the corpus. */
    public SourceOptions resolve(UnaryOperator<String> toName) {
        if (includeFolders.isEmpty() && forcedIncludes.isEmpty()) {
            return this;
        }
        List<String> folders = includeFolders.stream()
                .map(toName)
                .map(name -> name.isEmpty() ? "" : name + "/")
                .toList();
        return new SourceOptions(
                folders, forcedIncludes.stream().map(toName).toList(), defines, target, language, stage);
    }

    /** These with more particular ones on top, whose folders are searched first. */
    public SourceOptions then(SourceOptions nearer) {
        if (isEmpty() || nearer.isEmpty()) {
            return isEmpty() ? nearer : this;
        }
        Map<String, String> both = new TreeMap<>(defines);
        both.putAll(nearer.defines);
        return new SourceOptions(
                join(nearer.includeFolders, includeFolders),
                join(forcedIncludes, nearer.forcedIncludes),
                both,
                nearer.target.isEmpty() ? target : nearer.target,
                nearer.language.isPresent() ? nearer.language : language,
                nearer.stage.isPresent() ? nearer.stage : stage);
    }

    public boolean isEmpty() {
        return includeFolders.isEmpty()
                && forcedIncludes.isEmpty()
                && defines.isEmpty()
                && target.isEmpty()
                && language.isEmpty()
                && stage.isEmpty();
    }

    private static List<String> join(List<String> first, List<String> second) {
        return first.isEmpty() || second.isEmpty()
                ? (first.isEmpty() ? second : first)
                : Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
