package shaderstat.stats.git;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import shaderstat.stats.InputException;

/**
 * The commit that the user means a change to be compared with.
 *
 * @param top the top folder of the checkout that has it
 * @param branch the branch of which it is the merge base with HEAD; empty if it was named itself
 */
public record BaseCommit(Path top, String hash, String branch) {
    /**
     * Looks for a ref in the checkouts that hold a path. A submodule and its project may both have a {@code main}: that
     * of the working folder is meant, and otherwise the project's.
     */
    public static Optional<BaseCommit> find(String ref, Path path, Path workingFolder) {
        List<Path> tops = checkoutsHolding(path);
        if (tops.size() > 1) {
            checkoutsHolding(workingFolder).stream()
                    .reduce((outer, inner) -> inner)
                    .filter(tops::remove)
                    .ifPresent(own -> tops.add(0, own));
        }
        // A clone that CI has made knows the target branch only as the remote's.
        for (String name : new File(ref).exists() ? List.of(ref) : List.of(ref, "origin/" + ref)) {
            for (Path top : tops) {
                String hash = Git.commit(top, name);
                if (!hash.isEmpty()) {
                    return Optional.of(new BaseCommit(top, hash, isBranch(top, name, hash) ? name : ""));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isBranch(Path top, String ref, String hash) {
        if (hash.startsWith(ref) || ref.equals("HEAD") || ref.equals("@")) {
            return false;
        }
        String full = Git.ask(top, "rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref);
        return ref.equals("FETCH_HEAD") || full.startsWith("refs/heads/") || full.startsWith("refs/remotes/");
    }

    /** For a branch, the commit at which HEAD left it, so that what others did there since is not counted. */
    public BaseCommit atMergeBase() {
        if (branch.isEmpty()) {
            return this;
        }
        List<String> arguments = new ArrayList<>(List.of("merge-base", hash, "HEAD"));
        // The files already hold what an unfinished merge brings in.
        if (!Git.commit(top, "MERGE_HEAD").isEmpty()) {
            arguments.add("MERGE_HEAD");
        }
        String base = Git.ask(top, arguments.toArray(String[]::new));
        if (base.isEmpty()) {
            throw new InputException("git finds no merge base of HEAD and '" + branch
                    + "'; in a shallow clone, fetch more history, or write '" + branch
                    + "~0' for the branch's last commit");
        }
        return new BaseCommit(top, base, branch);
    }

    /** The top folders of the path's checkout and of those of which that is a submodule, the outermost first. */
    private static List<Path> checkoutsHolding(Path path) {
        List<Path> tops = new ArrayList<>();
        for (Path folder = realFolder(path); folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git")) && (tops.isEmpty() || isSubmodule(tops.get(tops.size() - 1)))) {
                tops.add(folder);
            }
        }
        Collections.reverse(tops);
        return tops;
    }

    private static boolean isSubmodule(Path top) {
        return !Git.ask(top, "rev-parse", "--show-superproject-working-tree").isEmpty();
    }

    private static Path realFolder(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }
}
