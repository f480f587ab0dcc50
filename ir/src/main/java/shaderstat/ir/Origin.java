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

    public Origin(int opcode, @Nullable String file, int line) {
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
}
