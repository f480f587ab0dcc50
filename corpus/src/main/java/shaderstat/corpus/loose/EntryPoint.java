package shaderstat.corpus.loose;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import shaderstat.corpus.manifest.Manifest;
import shaderstat.corpus.manifest.Permutation;
import shaderstat.corpus.manifest.ShaderTable;
import shaderstat.corpus.source.EntryFunctions;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.stats.InputException;

/** One shader of a loose file. For its stage, the manifest's word counts first, then the source's, then the name's. */
record EntryPoint(String name, Stage stage) {
    /** One of its permutations, and the table that lists it. */
    record Variant(Permutation permutation, ShaderTable table) {
        /** A quick test, which may miss: the specializations of one set of defines come together and share its map. */
        @SuppressWarnings("ReferenceEquality")
        boolean sharesCodeWith(Variant other) {
            return table == other.table && permutation.defines() == other.permutation.defines();
        }
    }

    static List<EntryPoint> ofModule(List<SpirvModule.EntryPoint> declared) {
        List<EntryPoint> entries = new ArrayList<>(1);
        Set<String> seen = new HashSet<>();
        for (SpirvModule.EntryPoint entry : declared) {
            if (!seen.add(entry.stage().label() + " " + entry.name())) {
                throw ShaderException.invalid("two entry points of one stage are called " + entry.name());
            }
            entries.add(new EntryPoint(entry.name(), entry.stage()));
        }
        return entries;
    }

    /** @param whole whether the source has a {@code #version} and a {@code main}, without which it may be a header */
    static List<EntryPoint> ofGlsl(Optional<Stage> ofFile, boolean whole, List<ShaderTable> tables) {
        List<Stage> stages = new ArrayList<>();
        for (ShaderTable table : tables) {
            table.stage().ifPresent(stages::add);
        }
        if (stages.isEmpty() && (whole || ofFile.isPresent())) {
            stages.add(known(ofFile));
        }
        return stages.stream()
                .distinct()
                .map(stage -> new EntryPoint(EntryFunctions.MAIN, stage))
                .toList();
    }

    /** @param found the functions that look like entry points, which count unless every table names its own */
    static List<EntryPoint> ofFunctions(
            Optional<Stage> ofFile, Map<String, Optional<Stage>> found, List<ShaderTable> tables) {
        List<EntryPoint> entries = new ArrayList<>();
        for (ShaderTable table : tables.isEmpty() ? List.of(ShaderTable.DEFAULT) : tables) {
            if (table.entryPoint().isPresent()) {
                String name = table.entryPoint().get();
                Optional<Stage> stage = table.stage().or(() -> found.getOrDefault(name, Optional.empty()));
                entries.add(new EntryPoint(name, known(stage.or(() -> ofFile))));
            } else {
                found.forEach((name, stage) -> entries.add(
                        new EntryPoint(name, known(stage.or(table::stage).or(() -> ofFile)))));
            }
        }
        Set<String> seen = new HashSet<>();
        entries.removeIf(entry -> !seen.add(entry.stage.label() + " " + entry.name));
        return entries;
    }

    private static Stage known(Optional<Stage> stage) {
        return stage.orElseThrow(() -> ShaderException.unsupported(
                "its stage is unknown; name it like sky.frag.glsl or sky.ps.hlsl, or give the stage in "
                        + Manifest.FILE_NAME));
    }

    /** A mistyped entry point would otherwise lose its table's permutations without a word. */
    static void checkNamed(List<EntryPoint> entries, List<ShaderTable> tables) {
        for (ShaderTable table : tables) {
            table.entryPoint().ifPresent(name -> {
                if (entries.stream().noneMatch(entry -> entry.name.equals(name))) {
                    throw ShaderException.invalid("the manifest names the entry point " + name + ", which it lacks");
                }
            });
        }
    }

    /** Those of the tables that speak of this entry point, each once. */
    Collection<Variant> variants(List<ShaderTable> tables) {
        Map<String, Variant> distinct = new LinkedHashMap<>();
        for (ShaderTable table : tables) {
            if (table.stage().orElse(stage) == stage
                    && table.entryPoint().orElse(name).equals(name)) {
                for (Permutation permutation : table.permutations()) {
                    Variant earlier = distinct.putIfAbsent(permutation.suffix(), new Variant(permutation, table));
                    if (earlier != null && !permutation.name().isEmpty() && !earlier.permutation.equals(permutation)) {
                        throw new InputException(table.place() + ": two variants are named " + permutation.name());
                    }
                }
            }
        }
        return distinct.isEmpty() ? List.of(new Variant(Permutation.NONE, ShaderTable.DEFAULT)) : distinct.values();
    }
}
