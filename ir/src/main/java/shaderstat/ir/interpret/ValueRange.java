package shaderstat.ir.interpret;

/** The ranges that stand-ins are drawn from. Tame ones end loops and stay inside arrays; wild ones find edge cases. */
public enum ValueRange {
    SMALL(0, 12, -1, 2),
    /** Also negative and huge integers, infinities, NaN and negative zero. */
    WILD(-16, 32, -64, 64),
    POSITIVE(1, 4, 0.25, 1.25),
    /** Sizes and counts that let most of a workgroup past its bounds checks. */
    LARGE(16, 80, 0, 8),
    BINARY(0, 1, 0, 1),
    ZERO(0, 0, 0.5, 1);

    private final long leastInteger;
    private final long greatestInteger;
    private final double leastFloat;
    private final double greatestFloat;

    ValueRange(int leastInteger, int greatestInteger, double leastFloat, double greatestFloat) {
        this.leastInteger = leastInteger;
        this.greatestInteger = greatestInteger;
        this.leastFloat = leastFloat;
        this.greatestFloat = greatestFloat;
    }

    long integer(long random) {
        return leastInteger + Math.floorMod(random, greatestInteger - leastInteger + 1);
    }

    double real(long random) {
        return leastFloat + (random >>> 11) * 0x1p-53 * (greatestFloat - leastFloat);
    }

    /** Whether some draws are the very values that the shader tests for. */
    boolean aimsAtTests() {
        return this == SMALL || this == WILD || this == LARGE;
    }
}
