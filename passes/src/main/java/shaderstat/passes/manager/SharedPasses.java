package shaderstat.passes.manager;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.ir.Shader;
import shaderstat.passes.Option;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.Step;

/**
 * Runs several revisions on a shader without doing anything twice. The steps before the first on which they could
 * differ run once. After that, a revision that would answer every question as an earlier one did takes its result, and
 * any other carries on from a copy. Immutable, so threads can share one.
 */
public final class SharedPasses {
    private final List<Revision> revisions;
    private final int commonSteps;
    /** For each revision, the first that has the very same steps and rules. */
    private final int[] family;
    /** A pass that ran to no effect stands for one that is off, but not the other way round, so those on go first. */
    private final List<Integer> order = new ArrayList<>();

    /** Makes a result of a compile that has ended. It may consult options. */
    public interface Finisher<T> {
        T finished(Shader shader, PassContext context);

        T failed(RuntimeException cause, PassContext context);
    }

    private record Known<T>(int family, PassContext context, T result) {}

    public SharedPasses(List<Revision> revisions) {
        this.revisions = List.copyOf(revisions);
        this.commonSteps = countCommonSteps(revisions);
        this.family = new int[revisions.size()];
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < family.length; i++) {
            texts.add(revisions.get(i).stepsToml() + revisions.get(i).rulesToml());
            family[i] = texts.indexOf(texts.get(i));
            order.add(i);
        }
        if (family.length > 1) {
            order.sort(Comparator.comparingInt(i -> countDisabled(revisions.get(i))));
        }
    }

    /** A result for each revision, in order. The shader is used up. */
    public <T> List<T> run(Shader shader, GpuModel gpu, Finisher<T> finisher) {
        Revision first = revisions.get(0);
        Compilation trunk = new Compilation(shader, first, new PassContext(gpu, first.options(), first.rules()));
        try {
            trunk.runUpTo(commonSteps, null);
        } catch (RuntimeException e) {
            return Collections.nCopies(revisions.size(), finisher.failed(e, trunk.context));
        }
        Map<Integer, T> results = new TreeMap<>();
        List<Known<T>> known = new ArrayList<>();
        for (int i : order) {
            results.put(i, resultFor(i, trunk, known, finisher));
        }
        return new ArrayList<>(results.values());
    }

    private <T> T resultFor(int index, Compilation trunk, List<Known<T>> known, Finisher<T> finisher) {
        Revision revision = revisions.get(index);
        for (Known<T> earlier : known) {
            if (earlier.family == family[index] && earlier.context.holdsFor(revision.options())) {
                return earlier.result;
            }
        }
        boolean isLast = index == order.get(order.size() - 1);
        Compilation branch = trunk.branch(revision, !isLast);
        try {
            branch.runUpTo(revision.steps().size(), null);
            T result = finisher.finished(branch.shader, branch.context);
            known.add(new Known<>(family[index], branch.context, result));
            return result;
        } catch (RuntimeException e) {
            return finisher.failed(e, branch.context);
        }
    }

    private static int countCommonSteps(List<Revision> revisions) {
        Revision first = revisions.get(0);
        int common = first.steps().size();
        for (Revision other : revisions) {
            int step = 0;
            while (step < Math.min(common, other.steps().size()) && agreeOn(step, first, other)) {
                step++;
            }
            common = step;
        }
        return common;
    }

    private static boolean agreeOn(int index, Revision one, Revision other) {
        Step step = one.steps().get(index);
        if (!step.text().equals(other.steps().get(index).text())) {
            return false;
        }
        List<Option> options = new ArrayList<>();
        if (step instanceof Step.Run run) {
            if (run.pass().appliesRules() && !one.rules().equals(other.rules())) {
                return false;
            }
            options.add(run.enabled());
            options.addAll(run.pass().options());
        }
        for (Option option : options) {
            if (option.valueIn(one.options()) != option.valueIn(other.options())) {
                return false;
            }
        }
        return true;
    }

    private static int countDisabled(Revision revision) {
        int count = 0;
        for (Step step : revision.steps()) {
            count += step instanceof Step.Run run && run.enabled().valueIn(revision.options()) == 0 ? 1 : 0;
        }
        return count;
    }
}
