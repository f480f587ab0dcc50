package shaderstat.corpus.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletionException;

/** A program that is run once, without a shell, under the limits and crash handling of a pool's children. */
public final class ChildCommand {
    /** What a shell or the dynamic linker returns for a program that could not be started. */
    private static final List<Integer> NOT_STARTED = List.of(126, 127);

    private static final int MAX_LINES = 1000;

    /** Its exit code, and the start of what it printed on either stream, but for warnings. */
    public record Exit(int code, String log) {}

    private ChildCommand() {}

    /** Throws unless it came to an exit of its own. */
    public static Exit run(String role, List<String> command, Path folder, Limits limits) throws ChildFailure {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        Queue<String> log = new ArrayBlockingQueue<>(MAX_LINES);
        Child child;
        try {
            child = Child.start(role, builder, true, limits, line -> {
                if (!line.contains("warning:")) {
                    log.offer(line);
                }
            });
            child.process().getOutputStream().close();
        } catch (CompletionException | IOException e) {
            throw new ChildFailure(ChildFailure.Kind.START, role + " cannot be started");
        }
        child.allow(limits.seconds());
        // The watchdog ends it sooner.
        child.end(Integer.MAX_VALUE);
        int code = child.process().isAlive()
                ? ChildOutput.SIGNALLED + 1
                : child.process().exitValue();
        if (NOT_STARTED.contains(code) || (code > ChildOutput.SIGNALLED && code < ChildOutput.SIGNALLED + 32)) {
            throw child.failure();
        }
        return new Exit(code, String.join("\n", log));
    }
}
