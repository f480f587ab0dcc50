package shaderstat.harness.runner;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;

/** One distinct thing to compile, however many shaders share it, with its outcome for each target that wants one. */
final class Task {
    final Job part;
    final Fingerprint key;
    final long size;
    private final boolean[] wanted;
    private final @Nullable Outcome[] outcomes;

    Task(Job part, Fingerprint key, int targets) {
        this.part = part;
        this.key = key;
        this.size = part.size();
        this.wanted = new boolean[targets];
        this.outcomes = new Outcome[targets];
    }

    void want(int target) {
        wanted[target] = true;
    }

    boolean lacks(int target) {
        return wanted[target] && outcomes[target] == null;
    }

    boolean has(int target) {
        return outcomes[target] != null;
    }

    boolean isDone() {
        for (int target = 0; target < wanted.length; target++) {
            if (lacks(target)) {
                return false;
            }
        }
        return true;
    }

    List<Target> lacking(List<Target> targets) {
        List<Target> lacking = new ArrayList<>(targets.size());
        for (int target = 0; target < wanted.length; target++) {
            if (lacks(target)) {
                lacking.add(targets.get(target));
            }
        }
        return lacking;
    }

    /** The conditions have served their purpose by now, and would double the memory that an outcome takes. */
    void settle(int target, Outcome outcome) {
        outcomes[target] = outcome.under(List.of());
    }

    Outcome outcome(int target) {
        Outcome outcome = outcomes[target];
        if (outcome == null) {
            throw new IllegalStateException(part.shader() + " was never compiled");
        }
        return outcome;
    }
}
