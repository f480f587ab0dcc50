package shaderstat.ir;

/** Ends the work on one shader. The message is the reason that its row records. */
public class ShaderException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Why there is no result. */
    public enum Kind {
        /** The input breaks the rules of its format. */
        INVALID,
        /** The input may be valid, but uses something that cannot be represented or is past a stated limit. */
        UNSUPPORTED,
        /** The shader used up its share of work. */
        TIMEOUT,
        /** A program that it needs failed, for a reason that may be the machine's. */
        FAILED
    }

    private final Kind kind;

    public ShaderException(Kind kind, String reason) {
        super(reason);
        this.kind = kind;
    }

    public static ShaderException invalid(String reason) {
        return new ShaderException(Kind.INVALID, reason);
    }

    public static ShaderException unsupported(String reason) {
        return new ShaderException(Kind.UNSUPPORTED, reason);
    }

    public Kind kind() {
        return kind;
    }
}
