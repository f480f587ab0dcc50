package shaderstat.corpus.process;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One process held to its limits. One thread talks to it, while the watchdog inspects it. */
final class Child {
    private static final int WATCH_MILLIS = 40;

    /** A script's work is done by the processes that it starts. Finding them is slow, so it is done seldom. */
    private static final int DESCENDANTS_MILLIS = 25 * WATCH_MILLIS;

    /** Its one thread also starts the children, since the kernel ends each with the thread that started it. */
    private static final ScheduledThreadPoolExecutor WATCHDOG = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "child watchdog");
        thread.setDaemon(true);
        return thread;
    });

    private final String role;
    private final Process process;
    private final ChildOutput output;
    private final Limits limits;
    private @Nullable Future<?> watch;

    // Shared with the watchdog, under this object's lock.
    private List<ProcessHandle> descendants = List.of();
    private int allowedSeconds;
    private long waitedMillis;
    private long residentMebibytes;
    private long settledMebibytes;
    private @Nullable ChildFailure overLimit;

    private Child(String role, Process process, ChildOutput output, Limits limits) {
        this.role = role;
        this.process = process;
        this.output = output;
        this.limits = limits;
    }

    /** @param printsToStdout whether its messages come on standard output, not on standard error */
    static Child start(String role, ProcessBuilder builder, boolean printsToStdout, Limits limits) {
        return start(role, builder, printsToStdout, limits, line -> {});
    }

    static Child start(
            String role, ProcessBuilder builder, boolean printsToStdout, Limits limits, Consumer<String> printed) {
        Process process =
                CompletableFuture.supplyAsync(() -> launch(builder), WATCHDOG).join();
        Child child = new Child(
                role,
                process,
                new ChildOutput(printsToStdout ? process.getInputStream() : process.getErrorStream(), printed),
                limits);
        child.output.start();
        child.watch =
                WATCHDOG.scheduleWithFixedDelay(child::inspect, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
        return child;
    }

    private static Process launch(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Process process() {
        return process;
    }

    ChildOutput output() {
        return output;
    }

    /** Starts the clock for a piece of work; 0 stops it. */
    synchronized void allow(int seconds) {
        allowedSeconds = seconds;
        waitedMillis = 0;
    }

    /** Native code caches and leaks. A child that has grown is replaced, so that the next shader is not blamed. */
    synchronized boolean hasGrown() {
        if (settledMebibytes == 0) {
            settledMebibytes = residentMebibytes;
        }
        return overLimit != null
                || residentMebibytes - settledMebibytes > limits.mebibytes() / 4
                || residentMebibytes > limits.mebibytes() * 3L / 4;
    }

    /** Ends it, and says why it gave no answer. A process that is already dying keeps its own exit code. */
    ChildFailure failure() {
        end(0);
        synchronized (this) {
            return overLimit != null ? overLimit : output.explain(role, process.isAlive() ? 0 : process.exitValue());
        }
    }

    /** Kills it unless it exits within that time, and returns when it has gone. */
    void end(int seconds) {
        try {
            if (!process.waitFor(seconds, TimeUnit.SECONDS)) {
                kill();
                process.waitFor();
            }
            output.join(TimeUnit.SECONDS.toMillis(1));
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
        }
        if (watch != null) {
            watch.cancel(false);
        }
    }

    /** Time is counted in the watchdog's rounds and not by a clock, so a suspended command resumes unharmed. */
    private synchronized void inspect() {
        if (allowedSeconds == 0 || overLimit != null) {
            return;
        }
        waitedMillis += WATCH_MILLIS;
        if (waitedMillis % DESCENDANTS_MILLIS == 0) {
            descendants = process.descendants().toList();
        }
        long kibibytes = readResidentKibibytes(process.pid());
        for (ProcessHandle descendant : descendants) {
            kibibytes += readResidentKibibytes(descendant.pid());
        }
        residentMebibytes = kibibytes >> 10;
        if (residentMebibytes > limits.mebibytes()) {
            overLimit = new ChildFailure(
                    ChildFailure.Kind.MEMORY, role + " passed the memory limit of " + limits.mebibytes() + " MiB");
        } else if (waitedMillis > 1000L * allowedSeconds) {
            overLimit = new ChildFailure(
                    ChildFailure.Kind.TIMEOUT, role + " passed the time limit of " + allowedSeconds + " s");
        }
        if (overLimit != null) {
            kill();
        }
    }

    /** Through the handle, since {@link Process#destroyForcibly} would wait for a write that is stuck in the pipe. */
    private void kill() {
        List<ProcessHandle> started = process.descendants().toList();
        process.toHandle().destroyForcibly();
        started.forEach(ProcessHandle::destroyForcibly);
    }

    /** 0 for a process that has just ended, and on systems other than Linux. */
    private static long readResidentKibibytes(long pid) {
        try (InputStream in = new FileInputStream("/proc/" + pid + "/status")) {
            String status = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            int line = status.indexOf("VmRSS:");
            return line < 0
                    ? 0
                    : Long.parseLong(status.substring(line + "VmRSS:".length(), status.indexOf("kB", line))
                            .strip());
        } catch (IOException gone) {
            return 0;
        }
    }
}
