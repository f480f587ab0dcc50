package shaderstat.harness.cli;

/** What a script learns from the exit status. */
final class ExitCode {
    static final int DONE = 0;

    /** A gate failed, a pass changed a shader's meaning, or a shader that compiled before no longer does. */
    static final int CHECK_FAILED = 1;

    static final int BAD_INPUT = 2;
    static final int OUR_FAULT = 3;

    private ExitCode() {}
}
