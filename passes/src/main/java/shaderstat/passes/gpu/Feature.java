package shaderstat.passes.gpu;

/** The switches of a model's {@code [features]} table. {@code navi21.toml} says what each means. */
public enum Feature {
    SCALAR_UNIT,
    SOURCE_MODIFIERS,
    OUTPUT_MODIFIERS,
    PACKED_16_BIT,
    MIXED_PRECISION_FMA,
    UNFUSED_MULTIPLY_ADD,
    LONG_LITERALS,
    SCATTERED_ADDRESSES,
    CLAUSES,
    ALU_DELAYS,
    COUNTS_SMALL_WAVES,
    PIPELINED,
    DUAL_ISSUE,
    WIDE_COPIES,
    SUB_DWORD_OPERANDS,
    SCALAR_TRIPLES,
    SPLIT_WAITS,
    TRANSCENDENTAL_HAZARD,
    PRIMITIVE_SHADERS
}
