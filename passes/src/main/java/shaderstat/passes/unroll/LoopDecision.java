package shaderstat.passes.unroll;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Origin;
import shaderstat.passes.Decision;
import shaderstat.passes.PassContext;
import shaderstat.passes.loop.TripCount;

/** What became of one loop, with what was known of it at the time. */
public final class LoopDecision implements Decision {
    /** What only a detailed log holds. */
    public record Facts(List<String> inductionVariables, TripCount count, long instrCost) {}

    private final Origin origin;
    private final UnrollDecision verdict;
    private final @Nullable Facts facts;

    LoopDecision(Origin origin, UnrollDecision verdict, @Nullable Facts facts) {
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

    public @Nullable Facts facts() {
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
