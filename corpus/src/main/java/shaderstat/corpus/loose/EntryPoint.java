package shaderstat.corpus.loose;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.manifest.Manifest;
import shaderstat.corpus.manifest.Manifest.Rule;
import shaderstat.corpus.manifest.Permutation;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** One shader of a loose file. For its stage, the manifest's word counts first, then the source's, then the name's. */
record EntryPoint(String name, Stage stage) {
    static final String MAIN = "main";

    /** @param whole whether the source has a {@code #version}, without which it may be a header */
    static List<EntryPoint> ofGlsl(Optional<Stage> ofFile, boolean whole, List<Rule> rules) {
        List<Stage> stages = new ArrayList<>();
        for (Rule rule : rules) {
            rule.stage().ifPresent(stages::add);
        }
        if (stages.isEmpty() && (whole || ofFile.isPresent())) {
            stages.add(known(ofFile));
        }
        return stages.stream()
                .distinct()
                .map(stage -> new EntryPoint(MAIN, stage))
                .toList();
    }

    /** @param found the functions that look like entry points, which count unless every rule names its own */
    static List<EntryPoint> ofHlsl(Optional<Stage> ofFile, Map<String, Optional<Stage>> found, List<Rule> rules) {
        List<EntryPoint> entries = new ArrayList<>();
        for (Rule rule : rules.isEmpty() ? List.of(Rule.DEFAULT) : rules) {
            if (rule.entryPoint().isPresent()) {
                String name = rule.entryPoint().get();
                Optional<Stage> stage = rule.stage().or(() -> found.getOrDefault(name, Optional.empty()));
                entries.add(new EntryPoint(name, known(stage.or(() -> ofFile))));
            } else {
                found.forEach((name, stage) -> entries.add(
                        new EntryPoint(name, known(stage.or(rule::stage).or(() -> ofFile)))));
            }
        }
        return entries.stream().distinct().toList();
    }

    private static Stage known(Optional<Stage> stage) {
        return stage.orElseThrow(() -> ShaderException.unsupported(
                "its stage is unknown; name it like sky.frag.glsl or sky.ps.hlsl, or give the stage in "
                        + Manifest.FILE_NAME));
    }

    /** A mistyped entry point would otherwise lose its rule's permutations without a word. */
    static void checkNamed(List<EntryPoint> entries, List<Rule> rules) {
        for (Rule rule : rules) {
            rule.entryPoint().ifPresent(name -> {
                if (entries.stream().noneMatch(entry -> entry.name.equals(name))) {
                    throw ShaderException.invalid("the manifest names the entry point " + name + ", which it lacks");
                }
            });
        }
    }

    /** Those of the rules that speak of this entry point, each once. */
    Collection<Permutation> permutations(List<Rule> rules) {
        Map<String, Permutation> distinct = new LinkedHashMap<>();
        for (Rule rule : rules) {
            if (rule.stage().orElse(stage) == stage
                    && rule.entryPoint().orElse(name).equals(name)) {
                for (Permutation permutation : rule.permutations()) {
                    distinct.putIfAbsent(permutation.suffix(), permutation);
                }
            }
        }
        return distinct.isEmpty() ? List.of(Permutation.NONE) : distinct.values();
    }
}
