package shaderstat.passes.measure.machine;

/** Where a value is kept. */
public enum Bank {
    /** VGPRs, with a copy for each lane. */
    VECTOR,
    /** SGPRs, with one copy for the wave. A mask of lanes is here too. */
    SCALAR,
    /** The scalar unit's condition bit. */
    FLAG,
    /** In the instruction that reads it. */
    CONSTANT
}
