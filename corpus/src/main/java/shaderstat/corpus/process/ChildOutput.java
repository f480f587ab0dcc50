package shaderstat.corpus.process;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drains what a child prints, and keeps the little that can explain a failure. */
final class ChildOutput extends Thread {
    private static final int MAX_QUOTED = 300;
    static final int SIGNALLED = 128;
    private static final Map<Integer, String> FAULTS =
            Map.of(4, "SIGILL", 5, "SIGTRAP", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 11, "SIGSEGV");

    private final InputStream stream;
    private final Consumer<String> printed;

    /** The lines that the JVM prints when native code faults. Read only after this thread has ended. */
    private final StringBuilder faultReport = new StringBuilder();

    private volatile String lastLine = "";

    ChildOutput(InputStream stream, Consumer<String> printed) {
        super("child output");
        this.stream = stream;
        this.printed = printed;
        setDaemon(true);
    }

    @Override
    public void run() {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                printed.accept(line);
                if (line.startsWith("# A fatal error") || faultReport.length() > 0) {
                    faultReport.append(line).append('\n');
                } else if (!line.isBlank() && !line.startsWith("#") && !line.startsWith("\tat ")) {
                    lastLine = line.substring(0, Math.min(line.length(), MAX_QUOTED))
                            .strip();
                }
            }
        } catch (IOException closedWithTheProcess) {
            // There is no more to read.
        }
    }

    /** What was said about earlier requests has no bearing on the next. */
    void forget() {
        lastLine = "";
    }

    /** The last line that the child printed, ready to be added to a message. */
    private String quote() {
        return lastLine.isEmpty() ? "" : " (" + lastLine + ")";
    }

    /** Call when the process has ended and this thread with it. */
    ChildFailure explain(String role, int exitCode) {
        Matcher signal = Pattern.compile("# +(SIG[A-Z]+) ").matcher(faultReport);
        if (signal.find()) {
            Matcher frame = Pattern.compile("# C +\\[(.+?)] *(\\S*)").matcher(faultReport);
            String place = frame.find() ? (" in " + frame.group(1) + " " + frame.group(2)).stripTrailing() : "";
            return new ChildFailure(
                    ChildFailure.Kind.CRASH, role + " crashed with " + signal.group(1) + place + quote());
        }
        String fault = FAULTS.get(exitCode - SIGNALLED);
        if (fault != null) {
            return new ChildFailure(ChildFailure.Kind.CRASH, role + " crashed with " + fault + quote());
        }
        String how =
                exitCode > SIGNALLED ? "was killed by signal " + (exitCode - SIGNALLED) : "exited with " + exitCode;
        return new ChildFailure(ChildFailure.Kind.KILL, role + "'s process " + how + quote());
    }
}
