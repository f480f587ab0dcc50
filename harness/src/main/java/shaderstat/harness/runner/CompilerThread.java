package shaderstat.harness.runner;

/** Starts threads on which the built-in compiler can run. */
public final class CompilerThread {
    /** Passes recurse over nested control flow and chains of values. Only the pages touched are ever committed. */
    private static final long STACK_BYTES = 256L << 20;

    private CompilerThread() {}

    /** The thread does not keep the process alive. */
    public static void start(Runnable work) {
        Thread thread = new Thread(null, work, "compiler", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }
}
