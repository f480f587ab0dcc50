package shaderstat.passes.proof;

/** What a {@link RevisionCheck} has found of one shader. */
public sealed interface CheckResult {
    /**
     * The results agree on every run, and those runs executed {@code reached} of the shader's instructions.
     *
     * @param rulesApart whether that is so only with the inexact rules off, each of which has passed a check of its own
     */
    record Agrees(int reached, int instructions, boolean rulesApart) implements CheckResult {}

    /** The first pass that changes a result or leaves invalid IR, and how. */
    record Mismatch(String pass, String how) implements CheckResult {}

    /** Nothing could be compared. */
    record NotJudged(String reason) implements CheckResult {}
}
