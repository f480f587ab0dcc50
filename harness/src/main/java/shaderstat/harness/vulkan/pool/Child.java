package shaderstat.harness.vulkan.pool;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.vulkan.child.Channel;
import shaderstat.harness.vulkan.child.ChildMain;
import shaderstat.harness.vulkan.child.Reply;
import shaderstat.harness.vulkan.recipe.Recipe;

/** One process with the driver in it. One thread talks to it, while the pool's watchdog calls {@link #inspect}. */
final class Child {
    /** Starting is no pipeline's fault, so it does not count against their limit. */
    private static final int START_SECONDS = 60;

    private static final List<String> JVM_OPTIONS = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Xmn8m",
            // Compilers recurse, and are used to a main thread's stack.
            "-Xss8m",
            "-XX:ErrorFile=/dev/null",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED",
            "-Dorg.lwjgl.util.NoChecks=true",
            "-Dorg.lwjgl.system.allocator=system");

    private final Process process;
    private final Channel channel;
    private final ChildOutput output;
    private final Limits limits;
    private int answers;

    // Shared with the watchdog, under this object's lock.
    private boolean waiting;
    private int allowedSeconds;
    private long waitedMillis;
    private long residentMebibytes;
    private long settledMebibytes;
    private @Nullable ChildFailure sentence;

    /** The kernel ties the child's life to the thread that calls this, so that thread must outlive it. */
    Child(Map<String, String> environment, Limits limits) throws IOException {
        String script = "ulimit -c 0; exec \"$@\" " + ChildMain.REPLY_DESCRIPTOR + ">&1 1>&2";
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", script, "sh");
        List<String> command = builder.command();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        for (String own : ProcessHandle.current().info().arguments().orElse(new String[0])) {
            if (own.startsWith("-XX:SharedArchiveFile=")) {
                command.add(own);
            }
        }
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), ChildMain.class.getName()));
        command.add(Long.toString(ProcessHandle.current().pid()));
        // RADV keeps its own internal shaders there, which have no part in any result.
        builder.environment().keySet().retainAll(Set.of("XDG_CACHE_HOME"));
        // Java reads the class path by the locale.
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().putAll(environment);
        this.limits = limits;
        process = builder.start();
        channel = new Channel(process.getInputStream(), process.getOutputStream());
        output = new ChildOutput(process.getErrorStream());
        output.start();
    }

    /** Waits for the child's first words. */
    Reply greeting() throws ChildFailure {
        return exchange(null, START_SECONDS);
    }

    Reply compile(Recipe recipe) throws ChildFailure {
        output.forget();
        Reply reply = exchange(recipe, limits.seconds());
        answers++;
        return reply;
    }

    /** Whether it has compiled nothing yet, so that nothing can have corrupted it. */
    boolean isFresh() {
        return answers == 0;
    }

    /** Drivers cache and leak. A child that has grown is let go, so that the next pipeline is not blamed for it. */
    synchronized boolean isWornOut() {
        if (settledMebibytes == 0) {
            settledMebibytes = residentMebibytes;
        }
        return sentence != null
                || residentMebibytes - settledMebibytes > limits.mebibytes() / 4
                || residentMebibytes > limits.mebibytes() * 3L / 4;
    }

    /** Time is counted in the watchdog's rounds and not by a clock, so a suspended command resumes unharmed. */
    synchronized void inspect(int elapsedMillis) {
        if (!waiting || sentence != null) {
            return;
        }
        waitedMillis += elapsedMillis;
        residentMebibytes = readResidentKibibytes() >> 10;
        if (residentMebibytes > limits.mebibytes()) {
            sentence = new ChildFailure(
                    ChildFailure.Kind.KILL, "the driver passed the memory limit of " + limits.mebibytes() + " MiB");
        } else if (waitedMillis > 1000L * allowedSeconds) {
            sentence = new ChildFailure(
                    ChildFailure.Kind.TIMEOUT, "the driver passed the time limit of " + allowedSeconds + " s");
        }
        if (sentence != null) {
            kill();
        }
    }

    /** Tells an idle child that there is no more work. */
    void dismiss() {
        try {
            process.getOutputStream().close();
        } catch (IOException gone) {
            kill();
        }
    }

    /** Gives a dismissed child a moment to close its devices. */
    void awaitExit() {
        try {
            process.waitFor(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Through the handle, since {@link Process#destroyForcibly} would wait for a write that is stuck in the pipe. */
    void kill() {
        process.toHandle().destroyForcibly();
    }

    /** Kills it if need be, and returns when it has gone. */
    void end() {
        kill();
        try {
            process.waitFor();
            output.join(TimeUnit.SECONDS.toMillis(1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Reply exchange(@Nullable Recipe recipe, int seconds) throws ChildFailure {
        setWaiting(true, seconds);
        try {
            if (recipe != null) {
                channel.send(recipe);
            }
            return channel.receiveReply();
        } catch (IOException pipeClosed) {
            // A process that is already dying keeps its own exit code.
            end();
            synchronized (this) {
                throw sentence != null ? sentence : output.explain(process.isAlive() ? 0 : process.exitValue());
            }
        } finally {
            setWaiting(false, seconds);
        }
    }

    private synchronized void setWaiting(boolean now, int seconds) {
        waiting = now;
        allowedSeconds = seconds;
        waitedMillis = 0;
    }

    /** 0 for a process that has just ended. */
    private long readResidentKibibytes() {
        try (InputStream in = new FileInputStream("/proc/" + process.pid() + "/status")) {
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
