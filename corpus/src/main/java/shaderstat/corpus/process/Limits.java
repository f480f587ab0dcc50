package shaderstat.corpus.process;

/**
 * What a child process may use.
 *
 * @param seconds for one request
 * @param mebibytes resident in one process
 */
public record Limits(int seconds, int mebibytes) {
    public static final Limits DEFAULT = new Limits(60, 2048);

    /** A JVM with a native compiler loaded takes about half of this before it compiles anything. */
    public static final int MIN_MEBIBYTES = 256;
}
