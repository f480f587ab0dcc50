package shaderstat.passes.proof;

/** What a {@link RevisionCheck} has found of one shader. */
public sealed interface CheckResult {
    /** The results agree on every run, and those runs executed {@code reached} of the shader's instructions. */
    record Agrees(int reached, int instructions) implements CheckResult {}

    /** The first pass that changes a result or leaves invalid IR, and how. */
    record Mismatch(String pass, String how) implements CheckResult {}

    /** Nothing could be compared. */
    record NotJudged(String reason) implements CheckResult {}
}
