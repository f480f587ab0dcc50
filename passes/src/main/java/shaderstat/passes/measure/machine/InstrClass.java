package shaderstat.passes.measure.machine;

/** The classes of machine instruction. Those of one class use the same unit, and take the same time. */
public enum InstrClass {
    /** It only ties values together for liveness, and is dropped once they have registers. */
    NONE,
    SALU,
    VALU,
    /** A 64-bit shift or comparison, at half the rate. */
    VALU_HALF,
    /** An integer product, at a quarter of the rate. */
    VALU_QUARTER,
    TRANSCENDENTAL,
    VALU_DOUBLE,
    /** Fetches a fragment input's three vertices for the interpolation that follows. */
    PARAMETER_LOAD,
    SMEM,
    VMEM,
    LDS,
    EXPORT,
    BRANCH,
    WAIT,
    BARRIER,
    /** A hint, a message or anything else that no statistic but {@code Instrs} counts. */
    OTHER,
    /** A long fixed run of the driver's code, which stands here as one instruction with a cost. */
    RUN,
    END;

    public boolean isVectorAlu() {
        return this == VALU
                || this == TRANSCENDENTAL
                || this == VALU_QUARTER
                || this == VALU_HALF
                || this == VALU_DOUBLE;
    }

    public boolean isMemory() {
        return this == SMEM || this == VMEM || this == LDS || this == PARAMETER_LOAD;
    }
}
