package shaderstat.ir;

/** The evaluations that are too long for a line of {@link Op}. What SPIR-V leaves undefined gets a fixed answer. */
final class Arithmetic {
    private Arithmetic() {}

    static long unsignedHighProduct(long a, long b, int bits) {
        return bits < 64 ? (a * b) >>> bits : Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
    }

    static long signedHighProduct(long a, long b, int bits) {
        return bits < 64 ? (a * b) >> bits : Math.multiplyHigh(a, b);
    }

    static long highestBit(long value) {
        return 63L - Long.numberOfLeadingZeros(value);
    }

    /** The low {@code count} bits, where the count may be the whole width. */
    static long lowBits(long count) {
        return count >= 64 ? -1 : (1L << count) - 1;
    }

    static long signedField(long value, long offset, long count) {
        return count == 0 ? 0 : Bits.signExtend(value >> offset, (int) Math.min(count, 64));
    }

    static double fusedMultiplyAdd(double a, double b, double c, int bits) {
        return bits == 32 ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
    }

    /** As IEEE's minNum: a NaN loses to a number. */
    static double min(double a, double b) {
        return Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
    }

    static double max(double a, double b) {
        return -min(-a, -b);
    }

    static double round(double value, int bits) {
        return Bits.toFloat(Bits.ofFloat(value, bits), bits);
    }

    static double interpolate(double a, double b, double t, int bits) {
        return round(a * round(1 - t, bits), bits) + round(b * t, bits);
    }

    /** The power of two that leaves a significand in [0.5, 1). */
    static int exponent(double value) {
        if (value == 0 || !Double.isFinite(value)) {
            return 0;
        }
        boolean subnormal = Math.abs(value) < Double.MIN_NORMAL;
        return subnormal ? Math.getExponent(value * 0x1p64) - 63 : Math.getExponent(value) + 1;
    }

    static double log2(double value) {
        int exponent = exponent(value) - 1;
        return exponent + StrictMath.log(Math.scalb(value, -exponent)) / StrictMath.log(2);
    }

    /** Rounds once: going through a double first would round a 64-bit integer twice. */
    static double signedToFloat(long value, int bits) {
        return bits == 32 ? (double) (float) value : (double) value;
    }

    static double unsignedToFloat(long value, int bits) {
        return value >= 0 ? signedToFloat(value, bits) : 2 * signedToFloat((value >>> 1) | (value & 1), bits);
    }

    /** Saturates, as the hardware does. */
    static long floatToSigned(double value, int bits) {
        long largest = Bits.mask(bits) >>> 1;
        return Math.max(~largest, Math.min(largest, (long) value));
    }

    static long floatToUnsigned(double value, int bits) {
        if (bits < 64) {
            return Math.max(0, Math.min(Bits.mask(bits), (long) value));
        }
        return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.max(0, (long) value);
    }
}
