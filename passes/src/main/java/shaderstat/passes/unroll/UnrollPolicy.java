package shaderstat.passes.unroll;

import static shaderstat.passes.unroll.UnrollOptions.AGGRESSIVE_ITERATIONS;
import static shaderstat.passes.unroll.UnrollOptions.AGGRESSIVE_WHEN_FLAT;
import static shaderstat.passes.unroll.UnrollOptions.COSTING;
import static shaderstat.passes.unroll.UnrollOptions.FP64_ITERATIONS;
import static shaderstat.passes.unroll.UnrollOptions.MAX_GROWTH;
import static shaderstat.passes.unroll.UnrollOptions.MAX_ITERATIONS;
import static shaderstat.passes.unroll.UnrollOptions.SIZE;
import static shaderstat.passes.unroll.UnrollOptions.TWO_TRIP_NESTS;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Loop;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.passes.Option;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.loop.LoopAnalysis;
import shaderstat.passes.loop.LoopProfile;
import shaderstat.passes.loop.LoopSize;
import shaderstat.passes.loop.TripCount;
import shaderstat.passes.unroll.UnrollDecision.Kind;
import shaderstat.passes.unroll.UnrollDecision.OverGrowthBudget;
import shaderstat.passes.unroll.UnrollDecision.OverLimit;
import shaderstat.passes.unroll.UnrollDecision.Unroll;
import shaderstat.passes.unroll.UnrollDecision.Unsuitable;

/**
 * Decides whether and how a loop is unrolled, and changes nothing. It asks about an option only after every test that
 * needs none, so that a cached result holds for as many revisions as it can.
 */
final class UnrollPolicy {
    private final Shader shader;
    private final PassContext context;

    UnrollPolicy(Shader shader, PassContext context) {
        this.shader = shader;
        this.context = context;
    }

    /** Decides on a loop, given the instructions that unrolling has already added to the shader. */
    UnrollDecision decide(LoopAnalysis analysis, long spent) {
        String obstacle = obstacle(analysis);
        if (obstacle != null) {
            return new Unsuitable(obstacle);
        }
        if (analysis.endsInBreak()) {
            return new Unroll(Kind.WRAPPER, 0, null, false, null);
        }
        SizeRule rule = context.chosen(SIZE);
        if (seesInnerLoop(rule, analysis)) {
            return new Unsuitable("it contains a loop");
        }
        return weigh(analysis, rule, spent);
    }

    private static @Nullable String obstacle(LoopAnalysis analysis) {
        if (analysis.loop().hint() == Loop.Hint.DONT_UNROLL) {
            return "the source has a DontUnroll hint";
        }
        if (analysis.endsInBreak()) {
            return null;
        }
        TripCount count = analysis.count();
        if (count.kind() == TripCount.Kind.UNKNOWN) {
            return count.why();
        }
        if (analysis.openExits() > 1) {
            return analysis.openExits() + " of its exits have no exact count, and only one may lack it";
        }
        if (!count.isCertain() && analysis.loop().isPartiallyUnrolled()) {
            return "it is what remains after unrolling on a guess";
        }
        return null;
    }

    private boolean seesInnerLoop(SizeRule rule, LoopAnalysis analysis) {
        if (!analysis.hasInnerLoop()) {
            return false;
        }
        return switch (rule) {
            case COST -> analysis.count().trips() > 1 && !runsOnceWhenPeeled(analysis);
            case STATEMENTS -> LoopSize.hasTopLevelLoop(analysis.loop());
            case NODES -> true;
        };
    }

    private boolean runsOnceWhenPeeled(LoopAnalysis analysis) {
        return analysis.count().trips() == 2 && analysis.startsWithCountedExit() && context.isOn(TWO_TRIP_NESTS);
    }

    private UnrollDecision weigh(LoopAnalysis analysis, SizeRule rule, long spent) {
        LoopProfile profile = new LoopProfile(shader, analysis, context.ask(GpuModel::lowering));
        long trips = analysis.count().trips();
        Option.Limit limit = rule == SizeRule.COST ? limitFor(analysis, profile) : MAX_ITERATIONS;
        WeighedLoop weight = new WeighedLoop(rule, size(rule, analysis, profile), trips, limit);
        boolean hinted = analysis.loop().hint() == Loop.Hint.UNROLL;
        Space forcedBy = hinted ? null : analysis.forcingArray(context.ask(GpuModel::lowering));
        if (!hinted && !context.atLeast(limit, forcedBy == null ? weight.neededLimit() : trips)) {
            return new OverLimit(weight);
        }
        long growth = profile.instrs() * trips;
        if (!context.atLeast(MAX_GROWTH, spent + growth)) {
            return new OverGrowthBudget(weight, growth, spent);
        }
        return new Unroll(kindOf(analysis.count()), growth, weight, hinted, forcedBy);
    }

    private long size(SizeRule rule, LoopAnalysis analysis, LoopProfile profile) {
        return switch (rule) {
            case COST -> cost(profile, context);
            case STATEMENTS -> LoopSize.statements(shader, analysis.loop());
            case NODES -> LoopSize.nodes(shader, analysis.loop());
        };
    }

    static long cost(LoopProfile profile, PassContext context) {
        return context.chosen(COSTING) == UnrollOptions.Costing.EARLY ? profile.earlyCost() : profile.delayedCost();
    }

    private Option.Limit limitFor(LoopAnalysis analysis, LoopProfile profile) {
        boolean exact = analysis.count().isExact();
        if (exact && profile.everyIfFolds() && context.isOn(AGGRESSIVE_WHEN_FLAT) && isSet(AGGRESSIVE_ITERATIONS)) {
            return AGGRESSIVE_ITERATIONS;
        }
        if (profile.hasSoftFp64() && isSet(FP64_ITERATIONS)) {
            return FP64_ITERATIONS;
        }
        // Control flow would keep the scheduler from overlapping the copies' loads.
        boolean straight =
                !analysis.hasInnerLoop() && profile.ifs() == analysis.exits().size();
        return exact && straight && profile.hasSlowLoad() && isSet(AGGRESSIVE_ITERATIONS)
                ? AGGRESSIVE_ITERATIONS
                : MAX_ITERATIONS;
    }

    private boolean isSet(Option.Limit limit) {
        return context.atLeast(limit, 1);
    }

    private static Kind kindOf(TripCount count) {
        return count.isExact() ? Kind.SIMPLE : count.isCertain() ? Kind.COMPLEX : Kind.PARTIAL;
    }
}
