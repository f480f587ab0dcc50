package shaderstat.corpus.process;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import shaderstat.stats.InputException;

/** The project's own build, as the user typed it for a shell. It has no limits, and is quiet unless it fails. */
public record BuildCommand(String command, PrintWriter err) {
    private static final int LINES_SHOWN = 30;

    /** Throws {@link InputException}, with the end of what it printed, if it fails. */
    public void runIn(Path folder) {
        runIn(folder, "the other checkout");
    }

    /** The same, with {@code side} for what messages call the folder. */
    public void runIn(Path folder, String side) {
        err.println("Building in " + side + ": " + command);
        err.flush();
        ProcessBuilder builder = new ProcessBuilder(
                        ChildLoop.WINDOWS ? List.of("cmd", "/c", command) : List.of("/bin/sh", "-c", command))
                .directory(folder.toAbsolutePath().toFile())
                .redirectErrorStream(true);
        // A hook sets these for the user's own work tree, which a build elsewhere must not touch.
        builder.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        Deque<String> lastLines = new ArrayDeque<>();
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            try (BufferedReader lines = process.inputReader()) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    lastLines.add("\n  " + line);
                    if (lastLines.size() > LINES_SHOWN) {
                        lastLines.remove();
                    }
                }
            }
            int code = process.onExit().join().exitValue();
            if (code != 0) {
                throw new InputException("--build exited with " + code + " in " + side + String.join("", lastLines));
            }
        } catch (IOException e) {
            throw new InputException("--build cannot be run in " + side + ": " + e.getMessage());
        }
    }
}
