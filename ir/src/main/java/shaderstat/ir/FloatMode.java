package shaderstat.ir;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Arithmetic under {@link Instr#FLUSH_DENORMALS} and {@link Instr#ROUND_TO_ZERO}. */
final class FloatMode {
    private FloatMode() {}

    /** As {@link Op#evaluate(int, int, long, long, long)}, under an instruction's flags. */
    static long evaluate(Op op, int flags, int bits, int sourceBits, long... operands) {
        if (op == Op.FLRP) {
            long negated = Op.FNEG.evaluate(bits, bits, operands[2], 0, 0);
            long rest = evaluate(Op.FADD, flags, bits, bits, negated, Bits.ofFloat(1, bits), 0);
            long first = evaluate(Op.FMUL, flags, bits, bits, operands[0], rest, 0);
            long second = evaluate(Op.FMUL, flags, bits, bits, operands[1], operands[2], 0);
            return evaluate(Op.FADD, flags, bits, bits, first, second, 0);
        }
        Signature signature = op.signature();
        boolean flushes = (flags & Instr.FLUSH_DENORMALS) != 0 && !op.onlyChangesSign();
        for (int i = 0; flushes && i < signature.arity(); i++) {
            if (signature.operand(i).kind() == Signature.Kind.FLOAT) {
                operands[i] = flush(operands[i], sourceBits);
            }
        }
        long result = op.evaluate(bits, sourceBits, operands[0], operands[1], operands[2]);
        if (signature.result().kind() != Signature.Kind.FLOAT) {
            return result;
        }
        if ((flags & Instr.ROUND_TO_ZERO) != 0) {
            result = truncate(result, bits, exactValue(op, sourceBits, operands));
        }
        return flushes ? flush(result, bits) : result;
    }

    private static long flush(long raw, int bits) {
        long infinity = Bits.ofFloat(Double.POSITIVE_INFINITY, bits);
        return (raw & infinity) == 0 ? raw & (1L << (bits - 1)) : raw;
    }

    /** The float next to zero from a larger one, infinity included, has raw bits that are one less. */
    private static long truncate(long nearest, int bits, @Nullable BigDecimal exact) {
        double value = Math.abs(Bits.toFloat(nearest, bits));
        boolean roundedAway =
                exact != null && (Double.isInfinite(value) || new BigDecimal(value).compareTo(exact.abs()) > 0);
        return roundedAway ? nearest - 1 : nearest;
    }

    /** Null if it is not finite, or if Vulkan does not ask that the operation be correctly rounded. */
    private static @Nullable BigDecimal exactValue(Op op, int sourceBits, long[] operands) {
        BigDecimal[] x = new BigDecimal[op.signature().arity()];
        for (int i = 0; i < x.length; i++) {
            Signature.Kind kind = op.signature().operand(i).kind();
            if (kind == Signature.Kind.SIGNED) {
                x[i] = BigDecimal.valueOf(Bits.signExtend(operands[i], i == 0 ? sourceBits : Integer.SIZE));
            } else if (kind == Signature.Kind.UNSIGNED) {
                x[i] = new BigDecimal(Long.toUnsignedString(operands[i]));
            } else if (Double.isFinite(Bits.toFloat(operands[i], sourceBits))) {
                x[i] = new BigDecimal(Bits.toFloat(operands[i], sourceBits));
            } else {
                return null;
            }
        }
        return switch (op) {
            case FADD -> x[0].add(x[1]);
            case FMUL -> x[0].multiply(x[1]);
            case FFMA -> x[0].multiply(x[1]).add(x[2]);
            case FFRACT -> x[0].subtract(new BigDecimal(Math.floor(x[0].doubleValue())));
            case F2F, I2F, U2F -> x[0];
            default -> null;
        };
    }
}
