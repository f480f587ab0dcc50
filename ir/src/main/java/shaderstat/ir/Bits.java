package shaderstat.ir;

/** Conversions between numbers and their raw bits, which are kept zero-extended in a {@code long}. */
public final class Bits {
    private static final int HALF_INFINITY = 0x7c00;
    private static final int HALF_NAN = 0x7e00;
    private static final int HALF_MANTISSA = 10;
    private static final int HALF_MIN_EXPONENT = -14;

    /** Each of its 64 windows of six bits is another number. */
    private static final long DE_BRUIJN = 0x022fdd63cc95386dL;

    private static final byte[] PLACES = new byte[Long.SIZE];

    static {
        for (byte place = 0; place < Long.SIZE; place++) {
            PLACES[(int) (DE_BRUIJN << place >>> 58)] = place;
        }
    }

    private Bits() {}

    /** The place of the lowest set bit, of which there must be one. The JDK's own is slow under the quick JIT. */
    public static int lowest(long set) {
        return PLACES[(int) (((set & -set) * DE_BRUIJN) >>> 58)];
    }

    public static long mask(int bits) {
        return -1L >>> (64 - bits);
    }

    public static long signExtend(long raw, int bits) {
        return (raw << (64 - bits)) >> (64 - bits);
    }

    /** The value of a float of 16, 32 or 64 bits. */
    public static double toFloat(long raw, int bits) {
        if (bits == 32) {
            return Float.intBitsToFloat((int) raw);
        }
        return bits == 64 ? Double.longBitsToDouble(raw) : halfToDouble((int) raw);
    }

    /** Rounds to the nearest float of 16, 32 or 64 bits. Every NaN becomes the same one, so that hosts agree. */
    public static long ofFloat(double value, int bits) {
        if (bits == 32) {
            return Integer.toUnsignedLong(Float.floatToIntBits((float) value));
        }
        return bits == 64 ? Double.doubleToLongBits(value) : doubleToHalf(value);
    }

    private static double halfToDouble(int half) {
        int exponent = (half >>> HALF_MANTISSA) & 31;
        int mantissa = half & 1023;
        double magnitude;
        if (exponent == 31) {
            magnitude = mantissa == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else {
            int significand = exponent == 0 ? mantissa : mantissa + 1024;
            magnitude = Math.scalb((double) significand, Math.max(exponent, 1) - 25);
        }
        return (half & 0x8000) == 0 ? magnitude : -magnitude;
    }

    private static long doubleToHalf(double value) {
        if (Double.isNaN(value)) {
            return HALF_NAN;
        }
        long sign = (Double.doubleToRawLongBits(value) >>> 63) << 15;
        int exponent = Math.max(Math.getExponent(value), HALF_MIN_EXPONENT);
        if (exponent > 15) {
            return sign | HALF_INFINITY;
        }
        // The leading bit of the significand adds one to the exponent field, and so does a carry out of rounding.
        long significand = (long) Math.rint(Math.scalb(Math.abs(value), HALF_MANTISSA - exponent));
        return sign | (((long) (exponent - HALF_MIN_EXPONENT) << HALF_MANTISSA) + significand);
    }
}
