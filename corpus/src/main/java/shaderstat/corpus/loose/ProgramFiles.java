package shaderstat.corpus.loose;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.StageNames;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.Stage;

/**
 * Pairs up loose GLSL files by name, such as {@code sky.vert} and {@code sky.frag}. It goes by the tree and not by what
 * was selected from it, so a shader has the same partners in every shard and under any {@code --include}.
 */
final class ProgramFiles {
    private static final Set<Stage> LINKED = Set.of(Stage.VS, Stage.TCS, Stage.TES, Stage.GS, Stage.FS);

    private final FileTree tree;
    private final Function<String, List<Job>> scan;
    private final Map<String, List<String>> namesByStem = new HashMap<>();
    private final Map<String, List<LooseStage>> stagesByName = new HashMap<>();

    ProgramFiles(FileTree tree, Function<String, List<Job>> scan) {
        this.tree = tree;
        this.scan = scan;
    }

    /** At most one of each other stage, in the order of the pipeline. */
    synchronized List<JobStage> partnersOf(String name, JobStage own) {
        Optional<String> stem = isLinkable(own) ? StageNames.stem(name) : Optional.empty();
        if (stem.isEmpty()) {
            return List.of();
        }
        if (namesByStem.isEmpty()) {
            for (String other : tree.names()) {
                StageNames.stem(other).ifPresent(key -> namesByStem
                        .computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(other));
            }
        }
        Map<Stage, JobStage> partners = new EnumMap<>(Stage.class);
        for (String other : namesByStem.getOrDefault(stem.get(), List.of())) {
            List<LooseStage> variants =
                    other.equals(name) ? List.of() : stagesByName.computeIfAbsent(other, this::linkableStages);
            if (!variants.isEmpty() && !variants.get(0).label().equals(own.label())) {
                partners.putIfAbsent(variants.get(0).stage(), closest(variants, own.macros()));
            }
        }
        Set<Stage> program = EnumSet.of(((LooseStage) own).stage());
        program.addAll(partners.keySet());
        // Less than that is not a program: the application must have linked it with some file of another name.
        return program.containsAll(List.of(Stage.VS, Stage.FS)) ? List.copyOf(partners.values()) : List.of();
    }

    private List<LooseStage> linkableStages(String name) {
        List<LooseStage> stages = new ArrayList<>();
        for (Job job : scan.apply(name)) {
            if (isLinkable(job.stages().get(0))) {
                stages.add((LooseStage) job.stages().get(0));
            }
        }
        return stages;
    }

    private static boolean isLinkable(JobStage stage) {
        return stage instanceof LooseStage loose
                && LINKED.contains(loose.stage())
                && loose.code() instanceof SourceCode source
                && source.compilation().program().isLooseGlsl();
    }

    /** The first permutation of those that agree best. A macro that one side leaves undefined is a disagreement. */
    private static JobStage closest(List<LooseStage> variants, Map<String, String> macros) {
        return Collections.min(variants, Comparator.comparingInt(variant -> disagreements(variant.macros(), macros)));
    }

    private static int disagreements(Map<String, String> some, Map<String, String> others) {
        Set<String> names = new HashSet<>(some.keySet());
        names.addAll(others.keySet());
        names.removeIf(macro -> Objects.equals(some.get(macro), others.get(macro)));
        return names.size();
    }
}
