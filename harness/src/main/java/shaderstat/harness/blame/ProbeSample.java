package shaderstat.harness.blame;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.runner.CompilerThread;
import shaderstat.reports.blame.EditCosts;
import shaderstat.reports.blame.EditCosts.Measure;
import shaderstat.reports.blame.SourceEdit;
import shaderstat.reports.diff.Concern;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Permutations;
import shaderstat.reports.diff.StatisticDiff;

/**
 * Probes a few of the shaders that read several edits, and lets them stand for the rest. A header may be in thousands
 * of permutations, and each probe takes several compiles.
 */
final class ProbeSample {
    private static final int LEAST = 8;
    private static final int MOST_FILES = 32;

    /** So many are probed only to reach edits that the others do not read. */
    private static final int MOST = 256;

    private final Diff diff;
    private final Map<Integer, EditCosts> probed = new HashMap<>();
    private final Map<String, List<ChangedShader>> byFile = new HashMap<>();

    /** By edit: what it costs in each of the probed shaders. */
    private final Map<SourceEdit, List<EditCosts>> byEdit = new HashMap<>();

    private final @Nullable StatisticDiff size;

    private ProbeSample(Diff diff) {
        this.diff = diff;
        this.size = Concern.INSTRUCTIONS.in(diff);
    }

    /** Takes the shaders that changed most first. */
    static ProbeSample take(
            Diff diff, List<ChangedShader> shaders, Function<ChangedShader, Optional<EditCosts>> probe) {
        ProbeSample sample = new ProbeSample(diff);
        List<ChangedShader> chosen = sample.choose(shaders);
        List<Optional<EditCosts>> results = CompilerThread.map(chosen, probe);
        for (int i = 0; i < chosen.size(); i++) {
            ChangedShader shader = chosen.get(i);
            results.get(i).ifPresent(costs -> sample.add(shader, costs));
        }
        return sample;
    }

    /** One for each edit, then one of each file, then permutations that changed by another amount, then any. */
    private List<ChangedShader> choose(List<ChangedShader> shaders) {
        Map<Integer, ChangedShader> chosen = new LinkedHashMap<>();
        Set<SourceEdit> seen = new HashSet<>();
        for (ChangedShader shader : shaders) {
            if (chosen.size() < MOST && seen.addAll(shader.edits())) {
                chosen.put(shader.pair(), shader);
            }
        }
        pick(shaders, this::fileOf, MOST_FILES, chosen);
        pick(shaders, shader -> List.of(fileOf(shader), growth(shader)), LEAST, chosen);
        pick(shaders, ChangedShader::pair, LEAST, chosen);
        return List.copyOf(chosen.values());
    }

    /** Adds the first shader of each kind that is missing, while there are fewer than {@code most}. */
    private static void pick(
            List<ChangedShader> shaders,
            Function<ChangedShader, Object> kind,
            int most,
            Map<Integer, ChangedShader> chosen) {
        Set<Object> seen = chosen.values().stream().map(kind).collect(Collectors.toCollection(HashSet::new));
        for (ChangedShader shader : shaders) {
            if (chosen.size() < most && seen.add(kind.apply(shader))) {
                chosen.put(shader.pair(), shader);
            }
        }
    }

    private void add(ChangedShader shader, EditCosts costs) {
        probed.put(shader.pair(), costs);
        byFile.computeIfAbsent(fileOf(shader), file -> new ArrayList<>()).add(shader);
        for (int edit = 0; edit < shader.edits().size(); edit++) {
            byEdit.computeIfAbsent(shader.edits().get(edit), unused -> new ArrayList<>())
                    .add(costs.select(List.of(edit)));
        }
    }

    int size() {
        return probed.size();
    }

    /** Its own costs, or those of the permutation that grew most like it, or the mean of those that read each edit. */
    Optional<EditCosts> costsOf(ChangedShader shader) {
        int nearest = byFile.getOrDefault(fileOf(shader), List.of()).stream()
                .filter(other -> other.edits().equals(shader.edits()))
                .min(Comparator.comparingDouble(other -> Math.abs(growth(other) - growth(shader))))
                .map(ChangedShader::pair)
                .orElse(-1);
        EditCosts known = probed.getOrDefault(shader.pair(), probed.get(nearest));
        if (known != null || shader.edits().stream().noneMatch(byEdit::containsKey)) {
            return Optional.ofNullable(known);
        }
        EditCosts mean = new EditCosts(shader.edits().size());
        for (Measure measure : Measure.values()) {
            Arrays.setAll(
                    mean.of(measure), edit -> byEdit.getOrDefault(shader.edits().get(edit), List.of()).stream()
                            .mapToDouble(costs -> costs.of(measure)[0])
                            .average()
                            .orElse(0));
        }
        return Optional.of(mean);
    }

    private String fileOf(ChangedShader shader) {
        return Permutations.fileOf(diff.afterRow(shader.pair()));
    }

    private double growth(ChangedShader shader) {
        return size == null
                ? 0
                : size.of(shader.pair()).after() - size.of(shader.pair()).before();
    }
}
