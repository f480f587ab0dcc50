package shaderstat.passes.unroll;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Origin;
import shaderstat.passes.Decision;
import shaderstat.passes.PassContext;

/** What became of one loop, with what was known of it at the time. */
public final class LoopDecision implements Decision {
    private final Origin origin;
    private final UnrollDecision verdict;
    private final @Nullable LoopFacts facts;

    LoopDecision(Origin origin, UnrollDecision verdict, @Nullable LoopFacts facts) {
        this.origin = origin;
        this.verdict = verdict;
        this.facts = facts;
    }

    @Override
    public Origin origin() {
        return origin;
    }

    UnrollDecision verdict() {
        return verdict;
    }

    /** Only a detailed log has them. */
    public @Nullable LoopFacts facts() {
        return facts;
    }

    @Override
    public boolean applied() {
        return verdict instanceof UnrollDecision.Unroll;
    }

    @Override
    public String describe(PassContext context) {
        return verdict.describe(context);
    }
}
