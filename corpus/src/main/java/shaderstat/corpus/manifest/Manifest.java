package shaderstat.corpus.manifest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.Repository;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.corpus.tree.FileTree;
import shaderstat.stats.InputException;
import shaderstat.stats.name.Glob;
import shaderstat.stats.name.PathNames;
import shaderstat.stats.toml.TomlTable;

/** A {@code permutations.toml}, which speaks for the files in its folder and below. */
public record Manifest(InputFile file, SourceOptions options, List<ShaderTable> tables) {
    public static final String FILE_NAME = "permutations.toml";

    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_PERMUTATIONS = 1 << 18;
    private static final List<String> SHADER_KEYS =
            SourceOptions.keysAnd("file", "name", "entry", "constants", Permutation.SUBGROUP_SIZE);

    static Manifest read(Repository repository, String name) {
        FileTree tree = repository.tree();
        byte[] bytes;
        try {
            bytes = tree.read(name, MAX_BYTES);
        } catch (IOException e) {
            throw new InputException(tree.locate(name) + ": " + FileTree.cause(e));
        }
        TomlTable table = TomlTable.parse(tree.locate(name), bytes).allowOnly(SourceOptions.keysAnd("shader"));
        String folder = PathNames.folderOf(name);
        UnaryOperator<String> toName = written -> repository
                .name(folder, written)
                .orElseThrow(() -> new InputException(tree.locate(name) + ": '" + written
                        + "' lies outside the repository, or outside the corpus where there is none"));
        List<ShaderTable> tables = new ArrayList<>();
        int room = MAX_PERMUTATIONS;
        for (TomlTable shader : table.tables("shader")) {
            shader.allowOnly(SHADER_KEYS);
            List<Permutation> permutations = givesOptionsOnly(shader) ? List.of() : permutations(shader, room);
            room -= permutations.size();
            tables.add(new ShaderTable(
                    Glob.below(folder, shader.string("file")),
                    shader.place("file"),
                    shader.has("entry") ? Optional.of(shader.string("entry")) : Optional.empty(),
                    SourceOptions.readWithoutDefines(shader).resolve(toName),
                    permutations));
        }
        return new Manifest(
                new InputFile(tree, name, InputFile.Role.MANIFEST, Fingerprint.of(bytes)),
                SourceOptions.read(table).resolve(toName),
                tables);
    }

    /** Such a table says how its files are compiled, and adds no shader to those that other tables list. */
    private static boolean givesOptionsOnly(TomlTable shader) {
        return Stream.of("include-dirs", "force-include", "target", "language").anyMatch(shader::has)
                && Stream.of("name", "entry", "defines", "constants", Permutation.SUBGROUP_SIZE)
                        .noneMatch(shader::has);
    }

    private static List<Permutation> permutations(TomlTable shader, int room) {
        List<Permutation> permutations = unnamedPermutations(shader, room);
        if (!shader.has("name")) {
            return permutations;
        }
        String name = shader.string("name");
        if (!name.matches("(?U)[\\w.+-]+")) {
            throw shader.error("name", "expected letters, digits and _ . + -, found '" + name + "'");
        }
        // The name stands for all that the table fixes, so only what it varies is added.
        Set<String> varied = new HashSet<>();
        List<String> first = choices(permutations.get(0));
        for (Permutation permutation : permutations) {
            List<String> other = choices(permutation);
            Stream.concat(first.stream(), other.stream())
                    .filter(choice -> !first.contains(choice) || !other.contains(choice))
                    .forEach(varied::add);
        }
        return permutations.stream()
                .map(each -> Permutation.of(
                        each.defines(),
                        each.constants(),
                        each.subgroupSize(),
                        Stream.concat(Stream.of(name), choices(each).stream().filter(varied::contains))
                                .collect(Collectors.joining(","))))
                .toList();
    }

    private static List<String> choices(Permutation permutation) {
        return List.of(permutation.suffix().replaceFirst("^@", "").split(",(?=[\\w-]+=)", -1)).stream()
                .filter(choice -> !choice.isEmpty())
                .toList();
    }

    private static List<Permutation> unnamedPermutations(TomlTable shader, int room) {
        List<Map<String, Object>> defines = shader.has("defines") && shader.value("defines") instanceof List
                ? List.of(new TreeMap<>(
                        SourceOptions.ofDefines(shader.strings("defines")).defines()))
                : combinations(shader, "defines", room);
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
                    permutations.add(Permutation.of(macros, values, lanes.intValue(), ""));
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
