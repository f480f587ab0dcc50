package shaderstat.harness.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.InputException;

/** Keeps the write error that a PrintWriter would swallow, to tell a closed pipe from a full disk. */
final class StandardOutput extends FilterOutputStream {
    private @Nullable IOException failure;

    StandardOutput(OutputStream out) {
        super(out);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        if (failure == null) {
            try {
                out.write(bytes, from, length);
            } catch (IOException e) {
                failure = e;
            }
        }
    }

    /** A reader such as {@code head} may leave early; the command's exit code, a gate's verdict, then stands. */
    void checkWritten() {
        if (failure != null && !failure.toString().toLowerCase(Locale.ROOT).contains("pipe")) {
            throw new InputException("cannot write to standard output: " + failure.getMessage());
        }
    }
}
