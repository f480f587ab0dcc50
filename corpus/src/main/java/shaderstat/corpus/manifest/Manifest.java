package shaderstat.corpus.manifest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import shaderstat.corpus.source.StageNames;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.Stage;
import shaderstat.stats.InputException;
import shaderstat.stats.name.Glob;
import shaderstat.stats.name.PathNames;
import shaderstat.stats.toml.TomlTable;

/** A {@code permutations.toml}, which speaks for the files in its folder and below. */
public record Manifest(List<String> includeFolders, List<Rule> rules) {
    public static final String FILE_NAME = "permutations.toml";

    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_PERMUTATIONS = 1 << 18;

    /** One {@code [[shader]]} table. An empty stage or entry point is left to the source. */
    public record Rule(
            Glob files,
            String place,
            Optional<Stage> stage,
            Optional<String> entryPoint,
            List<Permutation> permutations) {
        /** For a file that no manifest names. */
        public static final Rule DEFAULT =
                new Rule(Glob.below("", "**"), "", Optional.empty(), Optional.empty(), List.of());
    }

    static Manifest read(FileTree tree, String name) {
        TomlTable table;
        try {
            table = TomlTable.parse(tree.locate(name), tree.read(name, MAX_BYTES))
                    .allowOnly("include-dirs", "shader");
        } catch (IOException e) {
            throw new InputException(tree.locate(name) + ": " + FileTree.cause(e));
        }
        String folder = PathNames.folderOf(name);
        List<String> includeFolders = new ArrayList<>();
        for (String written : table.strings("include-dirs")) {
            String resolved = PathNames.resolve(folder, written);
            if (resolved == null) {
                throw table.error(
                        "include-dirs", "'" + written + "' lies outside the corpus; give a folder that holds both");
            }
            includeFolders.add(resolved + "/");
        }
        List<Rule> rules = new ArrayList<>();
        int room = MAX_PERMUTATIONS;
        for (TomlTable shader : table.tables("shader")) {
            shader.allowOnly("file", "stage", "entry", "defines", "constants", Permutation.SUBGROUP_SIZE);
            List<Permutation> permutations = permutations(shader, room);
            room -= permutations.size();
            rules.add(new Rule(
                    Glob.below(folder, shader.string("file")),
                    shader.place("file"),
                    shader.has("stage") ? Optional.of(stage(shader)) : Optional.empty(),
                    shader.has("entry") ? Optional.of(shader.string("entry")) : Optional.empty(),
                    permutations));
        }
        return new Manifest(includeFolders, rules);
    }

    private static Stage stage(TomlTable shader) {
        String word = shader.string("stage");
        return StageNames.ofWord(word)
                .orElseThrow(() -> new InputException(
                        shader.place("stage") + ": unknown stage '" + word + "'", word, StageNames.words()));
    }

    private static List<Permutation> permutations(TomlTable shader, int room) {
        List<Map<String, Object>> defines = combinations(shader, "defines", room);
        List<Map<String, Object>> constants = combinations(shader, "constants", room);
        List<?> sizes = shader.has(Permutation.SUBGROUP_SIZE) ? values(shader, Permutation.SUBGROUP_SIZE) : List.of(0L);
        checkRoom(shader, (long) defines.size() * constants.size() * sizes.size(), room);
        List<Permutation> permutations = new ArrayList<>();
        for (Object size : sizes) {
            if (!(size instanceof Long lanes) || lanes < 0 || lanes > 128 || Long.bitCount(lanes) > 1) {
                throw shader.error(
                        Permutation.SUBGROUP_SIZE, "expected a power of two up to 128, found '" + size + "'");
            }
            for (Map<String, Object> macros : defines) {
                macros.values().removeIf(value -> value.equals(false));
                for (Map<String, Object> values : constants) {
                    permutations.add(new Permutation(macros, values, lanes.intValue()));
                }
            }
        }
        return permutations;
    }

    /** Every way to pick one value for each key of the table {@code kind}. */
    private static List<Map<String, Object>> combinations(TomlTable shader, String kind, int room) {
        TomlTable options = shader.table(kind);
        boolean macros = kind.equals("defines");
        long count = 1;
        for (String key : options.keys()) {
            if (!key.matches(macros ? "[A-Za-z_]\\w*" : "[A-Za-z_]\\w*|\\d{1,9}")) {
                throw options.error(key, macros ? "is not a macro name" : "is neither a constant's name nor its id");
            }
            count *= values(options, key).size();
            checkRoom(shader, count, room);
        }
        List<Map<String, Object>> combinations = List.of(new TreeMap<>());
        for (String key : options.keys()) {
            List<Map<String, Object>> longer = new ArrayList<>();
            for (Object value : values(options, key)) {
                if (!(value instanceof Number || value instanceof Boolean || (macros && value instanceof String))) {
                    throw options.error(key, "expected numbers" + (macros ? ", strings" : "") + " or true and false");
                }
                for (Map<String, Object> combination : combinations) {
                    Map<String, Object> extended = new TreeMap<>(combination);
                    extended.put(key, value);
                    longer.add(extended);
                }
            }
            combinations = longer;
        }
        return combinations;
    }

    private static List<?> values(TomlTable table, String key) {
        if (table.list(key).isEmpty()) {
            throw table.error(key, "has no values, which would leave no shader");
        }
        return table.list(key);
    }

    private static void checkRoom(TomlTable shader, long count, int room) {
        if (count > room) {
            throw shader.error("file", "the manifest is past the limit of " + MAX_PERMUTATIONS + " permutations");
        }
    }
}
