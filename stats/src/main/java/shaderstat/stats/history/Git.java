package shaderstat.stats.history;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Asks git about the checkout that a folder is in. */
public final class Git {
    private Git() {}

    /** The full hash of the commit that a branch, tag or hash names, or empty. */
    public static String commit(Path folder, String ref) {
        return ask(folder, "rev-parse", "--verify", "--end-of-options", ref + "^{commit}");
    }

    /** What the command prints; empty if it fails, as it does outside a checkout or where git is not installed. */
    public static String ask(Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        try {
            Process git = new ProcessBuilder(command)
                    .directory(folder.toAbsolutePath().toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String answer = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return git.waitFor() == 0 ? answer.strip() : "";
        } catch (IOException e) {
            return "";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return "";
        }
    }
}
