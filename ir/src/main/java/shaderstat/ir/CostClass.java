package shaderstat.ir;

/** The kind of work that an opcode is, as cost tables group it. */
public enum CostClass {
    FREE,
    ALU,
    CONVERSION,
    TRANSCENDENTAL,
    /** Integer division, remainder and modulo. */
    DIVISION,
    MEMORY,
    TEXTURE,
    INTRINSIC
}
