package shaderstat.passes.range;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Bits;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** Range analysis of floats, where no NaN arises. Rounding never reverses an order, so bounds can be rounded too. */
public final class FloatRanges {
    /** Past this many operations a value is taken to be anything, which keeps the recursion shallow. */
    private static final int MAX_DEPTH = 32;

    private static final Range ANY = new Range(NEGATIVE_INFINITY, POSITIVE_INFINITY, false);
    private static final Range UNIT = new Range(0, 1, false);

    /** The bounds of a value, and whether it has no fraction. */
    public record Range(double least, double most, boolean whole) {
        Range or(Range other) {
            return new Range(Math.min(least, other.least), Math.max(most, other.most), whole && other.whole);
        }

        Range negated() {
            return new Range(-most, -least, whole);
        }

        Range magnitude() {
            return new Range(Math.max(0, Math.max(least, -most)), Math.max(most, -least), whole);
        }

        Range plus(Range other) {
            return new Range(least + other.least, most + other.most, whole && other.whole);
        }

        Range times(Range other) {
            return scaled(other.least, other.whole).or(scaled(other.most, other.whole));
        }

        private Range scaled(double factor, boolean wholeFactor) {
            double first = factor == 0 || least == 0 ? 0 : least * factor;
            double second = factor == 0 || most == 0 ? 0 : most * factor;
            return new Range(Math.min(first, second), Math.max(first, second), whole && wholeFactor);
        }

        Range atLeast(Range other) {
            return new Range(Math.max(least, other.least), Math.max(most, other.most), whole && other.whole);
        }

        Range atMost(Range other) {
            return negated().atLeast(other.negated()).negated();
        }

        Range roundedTo(int bits) {
            return new Range(
                    Double.isNaN(least) ? NEGATIVE_INFINITY : Bits.toFloat(Bits.ofFloat(least, bits), bits),
                    Double.isNaN(most) ? POSITIVE_INFINITY : Bits.toFloat(Bits.ofFloat(most, bits), bits),
                    whole);
        }
    }

    private @Nullable Range[] known = {};
    private int depth;

    public Range of(Instr value) {
        if (value.isConstant()) {
            double number = Bits.toFloat(value.imm(), value.bits());
            return Double.isNaN(number) ? ANY : new Range(number, number, number == Math.rint(number));
        }
        if (value.id() >= known.length) {
            known = Arrays.copyOf(known, 2 * value.id() + 1);
        }
        Range range = known[value.id()];
        if (range == null) {
            depth++;
            range = depth > MAX_DEPTH || value.has(Instr.ROUND_TO_ZERO)
                    ? ANY
                    : derive(value).roundedTo(value.bits());
            depth--;
            known[value.id()] = range;
        }
        return range;
    }

    private Range derive(Instr value) {
        return switch (value.op()) {
            case B2F -> new Range(0, 1, true);
            case U2F -> new Range(0, POSITIVE_INFINITY, true);
            case I2F -> new Range(NEGATIVE_INFINITY, POSITIVE_INFINITY, true);
            case FSIGN -> new Range(-1, 1, true);
            case FSAT, FFRACT -> UNIT;
            case FSIN, FCOS -> new Range(-1, 1, false);
            case FSQRT, FRSQ, FEXP2 -> new Range(0, POSITIVE_INFINITY, false);
            case FRCP -> operand(value, 0).least >= 0 ? new Range(0, POSITIVE_INFINITY, false) : ANY;
            case FFLOOR, FCEIL, FTRUNC, FROUND_EVEN ->
                new Range(Math.floor(operand(value, 0).least), Math.ceil(operand(value, 0).most), true);
            case F2F -> operand(value, 0);
            case FNEG -> operand(value, 0).negated();
            case FABS -> operand(value, 0).magnitude();
            case FADD -> operand(value, 0).plus(operand(value, 1));
            case FMUL -> product(value);
            case FFMA -> product(value).plus(operand(value, 2));
            case FMAX -> operand(value, 0).atLeast(operand(value, 1));
            case FMIN -> operand(value, 0).atMost(operand(value, 1));
            case SELECT -> operand(value, 1).or(operand(value, 2));
            case PHI -> value.block().prev() instanceof If ? operand(value, 0).or(operand(value, 1)) : ANY;
            default -> ANY;
        };
    }

    private Range product(Instr value) {
        Range first = operand(value, 0);
        return value.arg(0) == value.arg(1)
                ? first.magnitude().times(first.magnitude())
                : first.times(operand(value, 1));
    }

    private Range operand(Instr value, int index) {
        return value.arg(index).op() == Op.UNDEF ? ANY : of(value.arg(index));
    }
}
