package shaderstat.passes.measure.flat;

/** What an entry of a {@link Listing} is: an instruction, or a marker of control flow. */
public enum EntryKind {
    INSTR,
    /** The start of the shader. It also stands for the barycentrics, which arrive in registers. */
    ENTRY,
    /** Its operand is the condition. All later kinds are edges, and their operands go to the phis where they land. */
    IF,
    ELSE,
    END_IF,
    LOOP,
    /** The end of a loop's body and the start of its continue construct. */
    LATCH,
    END_LOOP,
    BREAK,
    CONTINUE,
    EXIT;

    public boolean isEdge() {
        return this != INSTR && this != ENTRY && this != IF && this != EXIT;
    }
}
