package shaderstat.passes.unroll;

import java.util.ArrayList;
import java.util.List;
import shaderstat.passes.Decision;
import shaderstat.passes.DecisionLog;

/**
 * The sums of the decisions on a shader's loops.
 *
 * @param growth the instructions that unrolling has added
 * @param costs the size on which each loop was decided, for those that came to be measured
 */
public record UnrollTally(int unrolled, long growth, List<Long> costs) {
    public static UnrollTally of(DecisionLog log) {
        int unrolled = 0;
        long growth = 0;
        List<Long> costs = new ArrayList<>();
        for (Decision decision : log.all()) {
            if (decision instanceof LoopDecision loop) {
                if (loop.verdict() instanceof UnrollDecision.Unroll unroll) {
                    unrolled++;
                    growth += unroll.growth();
                }
                WeighedLoop weight = loop.verdict().weight();
                if (weight != null) {
                    costs.add(weight.size());
                }
            }
        }
        return new UnrollTally(unrolled, growth, costs);
    }
}
