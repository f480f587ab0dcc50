package shaderstat.passes.loop;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.passes.loop.TripCount.Kind;

/** Works out from an exit's condition on which trip it is taken. */
final class TripCounter {
    /** Conditions are graphs, so following them without a bound could take exponential time. */
    private static final int MAX_DEPTH = 6;

    private static final TripCount NOT_COUNTED = TripCount.unknown("no exit tests an induction variable");

    private final List<InductionVariable> variables;
    private final @Nullable IndexedArrays arrays;

    /** Without {@code arrays} it makes no guesses. */
    TripCounter(List<InductionVariable> variables, @Nullable IndexedArrays arrays) {
        this.variables = variables;
        this.arrays = arrays;
    }

    TripCount count(Instr condition, boolean leaveWhen) {
        return count(condition, leaveWhen, MAX_DEPTH);
    }

    private TripCount count(Instr value, boolean leaveWhen, int depth) {
        Instr condition = InductionVariable.source(value);
        if (depth == 0) {
            return NOT_COUNTED;
        }
        return switch (condition.op()) {
            case INOT -> count(condition.arg(0), !leaveWhen, depth - 1);
            case IAND, IOR -> {
                if (leaveWhen != (condition.op() == Op.IOR)) {
                    yield NOT_COUNTED;
                }
                yield count(condition.arg(0), leaveWhen, depth - 1)
                        .or(count(condition.arg(1), leaveWhen, depth - 1))
                        .atBest(Kind.BOUNDED);
            }
            case IEQ, INE, ILT, IGE, ULT, UGE, FEQ, FNEU, FLT, FGE -> countComparison(condition, leaveWhen);
            default -> NOT_COUNTED;
        };
    }

    private TripCount countComparison(Instr comparison, boolean leaveWhen) {
        for (int position = 0; position < 2; position++) {
            InductionVariable variable = InductionVariable.holding(variables, comparison.arg(position));
            if (variable != null) {
                boolean afterStep = InductionVariable.source(comparison.arg(position)) != variable.phi();
                ExitTest test = new ExitTest(variable, comparison.op(), position, afterStep, leaveWhen);
                return countUpTo(test, InductionVariable.source(comparison.arg(1 - position)));
            }
        }
        return NOT_COUNTED;
    }

    private TripCount countUpTo(ExitTest test, Instr limit) {
        if (limit.isConstant()) {
            return test.count(limit.imm());
        }
        if (limit.op() == hasteningClamp(test)) {
            for (int i = 0; i < 2; i++) {
                if (limit.arg(i).isConstant() && !isNan(limit.arg(i), limit.op())) {
                    return test.count(limit.arg(i).imm()).atBest(Kind.BOUNDED);
                }
            }
        }
        int length = arrays == null ? 0 : arrays.shortestIndexedBy(test.variable());
        if (length > 0) {
            TripCount guess = test.count(length);
            if (guess.isExact() && guess.trips() > 0) {
                return guess.atBest(Kind.GUESSED);
            }
        }
        return TripCount.unknown("the limit is not a constant");
    }

    /** A minimum with NaN is the other operand, and so is bounded by nothing. */
    private static boolean isNan(Instr constant, Op clamp) {
        return (clamp == Op.FMIN || clamp == Op.FMAX)
                && Op.FNEU.evaluate(1, constant.bits(), constant.imm(), constant.imm(), 0) != 0;
    }

    /** The operation on a limit that can only bring the exit forward, as the minimum does in {@code i < min(n, 4)}. */
    private static @Nullable Op hasteningClamp(ExitTest test) {
        Op comparison = test.comparison();
        boolean less = comparison == Op.ILT || comparison == Op.ULT || comparison == Op.FLT;
        boolean leavesAbove = less != (test.leaveWhen() == (test.position() == 0));
        return switch (comparison) {
            case ILT, IGE -> leavesAbove ? Op.IMIN : Op.IMAX;
            case ULT, UGE -> leavesAbove ? Op.UMIN : Op.UMAX;
            case FLT, FGE -> leavesAbove ? Op.FMIN : Op.FMAX;
            default -> null;
        };
    }
}
