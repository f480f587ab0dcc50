package shaderstat.stats.git;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Asks git about the checkout that a folder is in. */
public final class Git {
    /** A git hook has these set for its own folder, and they would hide the repository that we ask about. */
    private static final List<String> HOOK_VARIABLES =
            List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR");

    private Git() {}

    /** The full hash of the commit that a branch, tag or hash names, or empty. */
    public static String commit(Path folder, String ref) {
        return ask(folder, "rev-parse", "--verify", "--end-of-options", ref + "^{commit}");
    }

    /** What the command prints; empty if it fails, as it does outside a checkout or where git is not installed. */
    public static String ask(Path folder, String... arguments) {
        try {
            return text(run(folder, Map.of(), new byte[0], arguments)).strip();
        } catch (IOException e) {
            return "";
        }
    }

    /**
     * What the command prints when it is given this input.
     *
     * @throws IOException with git's own words, if it fails
     */
    public static byte[] run(Path folder, Map<String, String> environment, byte[] input, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "-c", "core.splitIndex=false"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toAbsolutePath().toFile());
        builder.environment().keySet().removeAll(HOOK_VARIABLES);
        builder.environment().putAll(environment);
        Process git = builder.start();
        // Each pipe has a thread, since git stops while any of them is full.
        FutureTask<byte[]> output = inBackground(git.getInputStream()::readAllBytes);
        FutureTask<byte[]> errors = inBackground(git.getErrorStream()::readAllBytes);
        try {
            boolean taken = write(git, input);
            if (git.waitFor() != 0 || !taken) {
                throw new IOException("git says: " + text(errors.get()).strip());
            }
            return output.get();
        } catch (ExecutionException e) {
            throw new IOException("git's answer could not be read", e);
        } catch (InterruptedException e) {
            git.destroy();
            Thread.currentThread().interrupt();
            throw new IOException("git was interrupted", e);
        }
    }

    public static String text(byte[] output) {
        return new String(output, StandardCharsets.UTF_8);
    }

    /** False if git ended first, in which case its error says more than the broken pipe does. */
    private static boolean write(Process git, byte[] input) {
        try (OutputStream stdin = git.getOutputStream()) {
            stdin.write(input);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static FutureTask<byte[]> inBackground(Callable<byte[]> read) {
        FutureTask<byte[]> task = new FutureTask<>(read);
        new Thread(task, "git").start();
        return task;
    }
}
