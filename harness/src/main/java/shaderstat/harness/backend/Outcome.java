package shaderstat.harness.backend;

import java.io.UncheckedIOException;
import java.util.List;
import shaderstat.ir.ShaderException;
import shaderstat.stats.Status;

/**
 * How one compile ended: with executables, a row for each, or with a reason, which each of the job's stages gets.
 *
 * @param conditions the options that were consulted, and the values of them that lead to this same outcome
 */
public record Outcome(Status status, String reason, List<Executable> executables, List<Condition> conditions) {
    public static Outcome ok(List<Executable> executables) {
        return new Outcome(Status.OK, "", executables, List.of());
    }

    public static Outcome failure(Status status, String reason) {
        return new Outcome(status, reason, List.of(), List.of());
    }

    /** The outcome of a compile that threw. */
    public static Outcome of(Throwable thrown) {
        if (thrown instanceof ShaderException e) {
            Status status =
                    switch (e.kind()) {
                        case INVALID -> Status.INVALID;
                        case UNSUPPORTED -> Status.UNSUPPORTED;
                        case TIMEOUT -> Status.TIMEOUT;
                        case FAILED -> Status.FAILED;
                    };
            return failure(status, String.valueOf(e.getMessage()));
        }
        if (thrown instanceof UncheckedIOException e) {
            return failure(Status.FAILED, "could not be read: " + e.getMessage());
        }
        if (thrown instanceof OutOfMemoryError) {
            return failure(Status.FAILED, "ran out of memory");
        }
        if (thrown instanceof StackOverflowError) {
            return failure(Status.FAILED, "overflowed the stack");
        }
        StackTraceElement[] trace = thrown.getStackTrace();
        return failure(Status.FAILED, "internal error: " + thrown + (trace.length > 0 ? " at " + trace[0] : ""));
    }

    public Outcome under(List<Condition> consulted) {
        return new Outcome(status, reason, executables, consulted);
    }

    /** A crash, a kill or a time-out may be the machine's doing, so it is tried again on the next run. */
    public boolean isCacheable() {
        return status != Status.FAILED && status != Status.TIMEOUT;
    }

    public boolean holdsFor(Target target) {
        for (Condition condition : conditions) {
            if (!condition.holdsFor(target)) {
                return false;
            }
        }
        return true;
    }
}
