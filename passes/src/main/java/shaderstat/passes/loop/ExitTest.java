package shaderstat.passes.loop;

import shaderstat.ir.Bits;
import shaderstat.ir.Op;
import shaderstat.ir.Signature;

/**
 * A comparison of an induction variable with a constant, on which a loop is left. It finds the first trip on which that
 * happens, with the variable wrapping as it does on the machine.
 *
 * @param position which operand of the comparison the variable is
 * @param afterStep whether it compares the variable's next value, as the test of a do-while loop does
 * @param leaveWhen the result of the comparison that leaves the loop
 */
record ExitTest(InductionVariable variable, Op comparison, int position, boolean afterStep, boolean leaveWhen) {
    /** Far past any loop that is worth unrolling. */
    private static final int MAX_SIMULATED = 4096;

    /** Keeps a count times a loop's size within a {@code long}. */
    private static final long MAX_TRIPS = 1L << 40;

    /** The integers from {@code first} to {@code first + span}, going on from zero past the largest. */
    private record Arc(long first, long span) {}

    TripCount count(long limit) {
        if (!variable.step().isConstant()) {
            return TripCount.unknown("the step is not a constant");
        }
        if (!variable.start().isConstant()) {
            return countFromAnyStart(limit);
        }
        long start = variable.start().imm();
        long first = afterStep ? variable.advance(start) : start;
        if (leaves(first, limit)) {
            return TripCount.exact(0);
        }
        if (variable.op() == Op.FMUL) {
            return TripCount.unknown("a float that is multiplied is not counted");
        }
        long trips = isLinear() ? solve(first, limit) : -1;
        return trips >= 0 ? TripCount.exact(trips) : simulate(first, limit);
    }

    private boolean isLinear() {
        return (variable.op() == Op.IADD || variable.op() == Op.ISUB) && operandKind() != Signature.Kind.FLOAT;
    }

    private Signature.Kind operandKind() {
        return comparison.signature().operand(0).kind();
    }

    private int bits() {
        return variable.phi().bits();
    }

    private long stride() {
        return Bits.signExtend(variable.advance(0), bits());
    }

    private boolean leaves(long value, long limit) {
        long result = comparison.evaluate(1, bits(), position == 0 ? value : limit, position == 0 ? limit : value, 0);
        return (result != 0) == leaveWhen;
    }

    /** An unsigned counter that rises to its limit takes longest from zero, unless it can leap the values past it. */
    private TripCount countFromAnyStart(long limit) {
        long largest = Bits.mask(bits());
        if (isLinear() && (comparison == Op.ULT || comparison == Op.UGE) && stride() > 0 && leaves(largest, limit)) {
            boolean cannotLeap =
                    Long.compareUnsigned(stride() - 1, leavingValues(limit).span()) <= 0;
            long trips = leaves(0, limit) ? 0 : solve(0, limit);
            if (cannotLeap && trips >= 0) {
                return TripCount.exact(trips).atBest(TripCount.Kind.BOUNDED);
            }
        }
        return TripCount.unknown("the start is not a constant");
    }

    /** The steps from a value that stays to the near end of those that leave, or -1 if the last step lands past them. */
    private long solve(long value, long limit) {
        long mask = Bits.mask(bits());
        Arc leaving = leavingValues(limit);
        long stride = stride();
        if (stride == 0) {
            return -1;
        }
        long distance = (stride > 0 ? leaving.first() - value : value - leaving.first() - leaving.span()) & mask;
        long length = Math.abs(stride);
        long trips = Long.divideUnsigned(distance - 1, length) + 1;
        boolean lands = Long.compareUnsigned(trips * length - distance, leaving.span()) <= 0;
        return lands && trips > 0 && trips <= MAX_TRIPS && leaves((value + trips * stride) & mask, limit) ? trips : -1;
    }

    /** Meaningless if no value leaves, as with {@code i < 0u}; whatever is worked out from it is checked. */
    private Arc leavingValues(long limit) {
        long mask = Bits.mask(bits());
        if (comparison == Op.IEQ || comparison == Op.INE) {
            return leaves(limit, limit) ? new Arc(limit, 0) : new Arc(limit + 1, mask - 1);
        }
        long least = operandKind() == Signature.Kind.SIGNED ? 1L << (bits() - 1) : 0;
        // The least value that is not "below": the limit in `i < limit`, and one more in `limit < i`.
        long boundary = limit + position;
        boolean leavesBelow = (comparison == Op.ILT || comparison == Op.ULT) == (leaveWhen == (position == 0));
        return leavesBelow
                ? new Arc(least, (boundary - 1 - least) & mask)
                : new Arc(boundary, (least - 1 - boundary) & mask);
    }

    /** Float sums are stepped through too: a closed form would not round as the shader does. */
    private TripCount simulate(long first, long limit) {
        long value = first;
        for (int trips = 1; trips <= MAX_SIMULATED; trips++) {
            long next = variable.advance(value);
            if (leaves(next, limit)) {
                return TripCount.exact(trips);
            }
            if (next == value) {
                return TripCount.unknown("the counter stops short of its limit");
            }
            value = next;
        }
        return TripCount.unknown("the counter does not meet its limit in " + MAX_SIMULATED + " trips");
    }
}
