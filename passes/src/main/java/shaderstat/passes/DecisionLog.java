package shaderstat.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The decisions that stand for one shader, oldest first. */
public final class DecisionLog {
    private final List<Decision> decisions = new ArrayList<>(0);
    private boolean detailed;
    private int edits;

    public DecisionLog copy() {
        DecisionLog copy = new DecisionLog();
        copy.decisions.addAll(decisions);
        copy.detailed = detailed;
        return copy;
    }

    /** Asks passes to record also what no statistic needs, for a person to read. It changes no result. */
    public void keepDetail() {
        detailed = true;
    }

    public boolean isDetailed() {
        return detailed;
    }

    public void add(Decision decision) {
        decisions.add(decision);
        edits++;
    }

    /** Rises whenever the log changes. */
    public int edits() {
        return edits;
    }

    /** Forgets the refusals of a pass that is about to decide afresh. */
    public void dropRefusals(Class<? extends Decision> kind) {
        int kept = 0;
        for (int i = 0; i < decisions.size(); i++) {
            Decision decision = decisions.get(i);
            if (decision.applied() || !kind.isInstance(decision)) {
                decisions.set(kept++, decision);
            }
        }
        while (decisions.size() > kept) {
            decisions.remove(decisions.size() - 1);
            edits++;
        }
    }

    public List<Decision> all() {
        return Collections.unmodifiableList(decisions);
    }
}
