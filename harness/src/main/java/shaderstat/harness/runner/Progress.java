package shaderstat.harness.runner;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A one-line progress bar with the rate and the time left. It goes by size, since the largest shaders come first. */
public final class Progress {
    private static final int BAR_WIDTH = 24;
    private static final String CLEAR_LINE = "\r\033[K";

    private final @Nullable PrintWriter terminal;
    private final LongSupplier nanos;
    private boolean running;
    private long started;
    private int total;
    private int done;
    private long totalSize;
    private long doneSize;

    Progress(@Nullable PrintWriter terminal, LongSupplier nanos) {
        this.terminal = terminal;
        this.nanos = nanos;
    }

    /** Draws on standard error if the launcher found that to be a terminal. */
    public static Progress on(PrintWriter err) {
        return new Progress(Boolean.getBoolean("shaderstat.stderr.terminal") ? err : null, System::nanoTime);
    }

    void start(List<Task> tasks) {
        running = true;
        started = nanos.getAsLong();
        total = tasks.size();
        done = 0;
        totalSize = 0;
        doneSize = 0;
        for (Task task : tasks) {
            totalSize += weight(task);
        }
    }

    void done(Task task) {
        done++;
        doneSize += weight(task);
    }

    void show() {
        if (terminal == null || !running) {
            return;
        }
        double seconds = (nanos.getAsLong() - started) / 1e9;
        double share = (double) doneSize / totalSize;
        int filled = (int) (share * BAR_WIDTH);
        String line = "[" + "#".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + done + "/" + total;
        if (done > 0) {
            long left = Math.round(seconds * (1 - share) / share);
            line += String.format(Locale.ROOT, ", %.0f/s, %d:%02d left", done / seconds, left / 60, left % 60);
        }
        terminal.append(CLEAR_LINE).append(line).flush();
    }

    void finish() {
        if (terminal != null && running) {
            terminal.append(CLEAR_LINE).flush();
        }
        running = false;
    }

    private static long weight(Task task) {
        return task.size + 1;
    }
}
