package shaderstat.passes.manager;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Origin;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.Cloner;
import shaderstat.passes.Decision;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.Step;

/** A shader on its way through a revision. It can be stopped before any step, copied, and continued under another. */
final class Compilation {
    final Shader shader;
    final PassContext context;

    private final List<Step> steps;
    private final Deque<Round> openGroups = new ArrayDeque<>();
    /** The passes that have run since the last change that could give them work. */
    private final List<Pass> idle = new ArrayList<>();

    private int next;
    private int changes;

    /** A round of a fixed-point group: its first step, its number, and the count of changes when it began. */
    private record Round(int start, int number, int changesBefore) {}

    private record GaveUp(int rounds) implements Decision {
        @Override
        public Origin origin() {
            return Origin.UNKNOWN;
        }

        @Override
        public boolean applied() {
            return false;
        }

        @Override
        public String describe(PassContext context) {
            return "a fixed-point group was still making changes when it reached max-rounds = " + rounds;
        }
    }

    Compilation(Shader shader, Revision revision, PassContext context) {
        this.shader = shader;
        this.steps = revision.steps();
        this.context = context;
    }

    /** The same state under a revision that has the same steps up to here. */
    Compilation branch(Revision revision, boolean copyShader) {
        Shader own = copyShader ? Cloner.copyOf(shader) : shader;
        Compilation branch = new Compilation(own, revision, context.carriedOver(revision.options(), revision.rules()));
        branch.openGroups.addAll(openGroups);
        branch.idle.addAll(idle);
        branch.next = next;
        branch.changes = changes;
        return branch;
    }

    /** Carries on until the step of this index is next, for the first time. */
    void runUpTo(int stop, @Nullable PassObserver observer) {
        while (next < stop) {
            Step step = steps.get(next++);
            if (step instanceof Step.Run run) {
                run(run, observer);
            } else if (step instanceof Step.GroupEnd end) {
                endRound(end);
            } else {
                openGroups.push(new Round(next, 1, changes));
            }
        }
    }

    private void run(Step.Run step, @Nullable PassObserver observer) {
        Pass pass = step.pass();
        if (idle.contains(pass)) {
            return;
        }
        if (context.peek(step.enabled()) == 0) {
            context.isOn(step.enabled());
            return;
        }
        int editsBefore = context.decisions().edits();
        boolean changed = true;
        try {
            context.spend(shader.idBound() + 1L);
            changed = pass.run(shader, context);
        } finally {
            // A pass that left no trace might as well have been switched off, so the result holds either way.
            if (changed || context.decisions().edits() != editsBefore) {
                context.isOn(step.enabled());
            }
        }
        idle.add(pass);
        if (changed) {
            changes++;
            for (int i = idle.size() - 1; i >= 0; i--) {
                if (idle.get(i).mayGainFrom(pass)) {
                    idle.remove(i);
                }
            }
        }
        if (observer != null) {
            observer.afterPass(pass, changed, shader, context);
        }
    }

    private void endRound(Step.GroupEnd end) {
        Round round = openGroups.pop();
        if (changes == round.changesBefore) {
            return;
        }
        if (round.number == end.maxRounds()) {
            context.decisions().add(new GaveUp(round.number));
            return;
        }
        openGroups.push(new Round(round.start, round.number + 1, changes));
        next = round.start;
    }
}
