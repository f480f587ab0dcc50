package shaderstat.corpus.process;

/** A child ended without an answer. The message says why, in words that are the same from run to run. */
public final class ChildFailure extends Exception {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** It ended before its greeting, which is no shader's fault. */
        START,
        /** It faulted or aborted. */
        CRASH,
        /** It was stopped at the time limit. */
        TIMEOUT,
        /** It was stopped at the memory limit. */
        MEMORY,
        /** It exited, or someone else stopped it. */
        KILL
    }

    private final Kind kind;

    ChildFailure(Kind kind, String cause) {
        super(cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
