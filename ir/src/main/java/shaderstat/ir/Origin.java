package shaderstat.ir;

import org.jspecify.annotations.Nullable;

/**
 * One operation of the source. The scalar instructions that it became share this object, so identity tells source
 * operations apart.
 */
public final class Origin {
    public static final Origin UNKNOWN = new Origin(0, null, 0);

    private final int opcode;
    private final @Nullable String file;
    private final int line;
    private final @Nullable Inlined within;

    /**
     * One inlined call of a function.
     *
     * @param site where it was called; null for the entry point
     */
    public record Inlined(String function, @Nullable Origin site) {}

    public Origin(int opcode, @Nullable String file, int line) {
        this(opcode, file, line, null);
    }

    public Origin(int opcode, @Nullable String file, int line, @Nullable Inlined within) {
        this.within = within;
        this.opcode = opcode;
        this.file = file;
        this.line = line;
    }

    /** The SPIR-V opcode, or 0 if unknown. */
    public int opcode() {
        return opcode;
    }

    public @Nullable String file() {
        return file;
    }

    /** 0 if unknown. */
    public int line() {
        return line;
    }

    /** The source's name for the function that it is in; empty if unknown. */
    public String function() {
        return within == null ? "" : within.function;
    }

    /** The call that inlined that function. */
    public @Nullable Origin caller() {
        return within == null ? null : within.site;
    }
}
