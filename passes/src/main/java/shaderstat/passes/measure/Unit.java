package shaderstat.passes.measure;

/** The part of the machine that makes a value. */
enum Unit {
    /** It takes no instruction of its own: a constant, a phi, a value that is there from the start. */
    NONE,
    SALU,
    VALU,
    SMEM,
    VMEM,
    LDS;

    boolean isMemory() {
        return this == SMEM || this == VMEM || this == LDS;
    }
}
