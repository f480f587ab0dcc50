package shaderstat.ir;

/**
 * Work that needs vector operands, or to know which values are the same in all lanes, and so is done when machine
 * instructions are selected. A pass only asks for it.
 */
public enum LateStep {
    /** Accesses to neighbouring addresses become one wide access. */
    VECTORIZE_MEMORY,
    /** Loads and cheap operations move down to where they are first needed. */
    SINK_CODE
}
