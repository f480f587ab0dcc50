package shaderstat.harness.builtin;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;
import shaderstat.ir.Shader;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.manager.SharedPasses;
import shaderstat.passes.measure.flat.FlatShader;
import shaderstat.passes.revision.Revision;

/** Compiles one stage at a time. Targets share their passes wherever their options and their GPUs give the same answers. */
public final class BuiltinBackend implements Backend {
    /** Many times what the passes' own budget of work takes. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final Statistics STATISTICS = new Statistics();

    private static final SharedPasses.Finisher<Compiled> FINISHER = new SharedPasses.Finisher<>() {
        @Override
        public Compiled finished(Shader shader, PassContext context) {
            return measure(FlatShader.of(shader), context);
        }

        @Override
        public Compiled failed(RuntimeException cause, PassContext context) {
            return new Compiled(STATISTICS.failed(cause, context), null, context);
        }
    };

    private final StageReader reader = new StageReader();
    private final List<BuiltinSetup> setups;
    private final List<Target> targets = new ArrayList<>();
    private final IdentityHashMap<Target, Integer> indices = new IdentityHashMap<>();
    private final Map<BitSet, List<GpuGroup>> plans = new ConcurrentHashMap<>();

    /** The wanted targets of one GPU, by their places in the list of outcomes. */
    private record GpuGroup(GpuModel gpu, List<Integer> places, List<Revision> revisions, SharedPasses passes) {}

    /** A compile that has ended. It has no shader if it failed. */
    private record Compiled(Outcome outcome, @Nullable FlatShader shader, PassContext context) {}

    /** A back end with a target for each setup, in order. */
    public BuiltinBackend(List<BuiltinSetup> setups) {
        this.setups = List.copyOf(setups);
        for (BuiltinSetup setup : setups) {
            Target target = setup.target();
            indices.put(target, targets.size());
            targets.add(target);
        }
    }

    @Override
    public List<Target> targets() {
        return targets;
    }

    @Override
    public List<Job> split(Job job) {
        return job.unlinked();
    }

    @Override
    public List<Outcome> compile(Job part, List<Target> wanted) {
        BitSet chosen = new BitSet();
        for (Target target : wanted) {
            chosen.set(Objects.requireNonNull(indices.get(target)));
        }
        List<GpuGroup> groups = plans.computeIfAbsent(chosen, this::plan);
        Outcome[] outcomes = new Outcome[wanted.size()];
        List<List<Compiled>> done = new ArrayList<>();
        for (GpuGroup group : groups) {
            List<Compiled> results = null;
            for (int i = 0; i < done.size() && results == null; i++) {
                results = groups.get(i).revisions.equals(group.revisions) ? measureAgain(done.get(i), group.gpu) : null;
            }
            if (results == null) {
                results = group.passes.run(reader.read(part.stages().get(0)), group.gpu, FINISHER);
            }
            done.add(results);
            for (int result = 0; result < results.size(); result++) {
                outcomes[group.places.get(result)] = results.get(result).outcome;
            }
        }
        return Arrays.asList(outcomes);
    }

    /** Another GPU's compiles, measured for this one. Null if some pass would have done otherwise here. */
    private static @Nullable List<Compiled> measureAgain(List<Compiled> others, GpuModel gpu) {
        IdentityHashMap<Compiled, Compiled> measured = new IdentityHashMap<>();
        List<Compiled> results = new ArrayList<>();
        for (Compiled other : others) {
            FlatShader shader = other.shader;
            PassContext context = other.context.on(gpu);
            if (shader == null || context == null) {
                return null;
            }
            try {
                results.add(measured.computeIfAbsent(other, unused -> measure(shader, context)));
            } catch (RuntimeException e) {
                results.add(FINISHER.failed(e, context));
            }
        }
        return results;
    }

    private static Compiled measure(FlatShader shader, PassContext context) {
        return new Compiled(STATISTICS.finished(shader, context), shader, context);
    }

    private List<GpuGroup> plan(BitSet chosen) {
        List<BuiltinSetup> wanted = new ArrayList<>();
        Map<String, List<Integer>> placesByModel = new LinkedHashMap<>();
        for (int i = chosen.nextSetBit(0); i >= 0; i = chosen.nextSetBit(i + 1)) {
            placesByModel
                    .computeIfAbsent(setups.get(i).gpu().text(), model -> new ArrayList<>())
                    .add(wanted.size());
            wanted.add(setups.get(i));
        }
        List<GpuGroup> groups = new ArrayList<>();
        for (List<Integer> places : placesByModel.values()) {
            List<Revision> revisions = new ArrayList<>();
            for (int place : places) {
                revisions.add(wanted.get(place).revision());
            }
            groups.add(new GpuGroup(wanted.get(places.get(0)).gpu(), places, revisions, new SharedPasses(revisions)));
        }
        return groups;
    }

    @Override
    public Duration patience() {
        return PATIENCE;
    }

    @Override
    public void close() {}
}
