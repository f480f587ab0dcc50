package shaderstat.passes.measure.analysis;

/** The part of the machine that makes a value. */
public enum Unit {
    /** It takes no instruction of its own: a constant, a phi, a value that is there from the start. */
    NONE,
    SALU,
    VALU,
    SMEM,
    VMEM,
    LDS;

    public boolean isMemory() {
        return this == SMEM || this == VMEM || this == LDS;
    }
}
