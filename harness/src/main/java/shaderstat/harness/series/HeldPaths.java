package shaderstat.harness.series;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.stats.InputException;
import shaderstat.stats.git.Git;

/** Tells which of the user's paths the commits of a series hold. */
public final class HeldPaths {
    private final Path top;
    private final Commit newest;
    private final Map<Path, Boolean> tracked = new HashMap<>();

    HeldPaths(Path top, Commit newest) {
        this.top = top;
        this.newest = newest;
    }

    /** The top of the repository that has a commit: the working folder's, or else the corpus's. */
    public static Path find(String base, Path corpus) {
        for (Path folder : List.of(Path.of(""), folderOf(corpus))) {
            String top = Git.ask(folder, "rev-parse", "--show-toplevel");
            if (!top.isEmpty() && !Git.commit(folder, base).isEmpty()) {
                return Path.of(top);
            }
        }
        throw new InputException("git knows no commit '" + base + "' in the working folder or at " + corpus
                + "; a range is written BASE..HEAD, and a shallow clone needs its history fetched");
    }

    Path top() {
        return top;
    }

    /** The working folder from the top, or the top itself if it lies outside. */
    Path here() {
        return inside(Path.of("")).orElse(Path.of(""));
    }

    /** Whether any commit up to the newest has it, or the submodule that holds it. */
    boolean tracks(Path path) {
        return tracked.computeIfAbsent(
                path,
                unused -> inside(path).isPresent() && (isInHistory(inside(path).orElseThrow()) || isInSubmodule(path)));
    }

    private boolean isInHistory(Path name) {
        return !Git.ask(top, "--literal-pathspecs", "rev-list", "-1", newest.hash(), "--", "./" + name)
                .isEmpty();
    }

    private boolean isInSubmodule(Path path) {
        String parent = Git.ask(folderOf(path), "rev-parse", "--show-superproject-working-tree");
        return !parent.isEmpty() && inside(Path.of(parent)).isPresent();
    }

    private static Path folderOf(Path path) {
        return Files.isDirectory(path) ? path : path.toAbsolutePath().resolveSibling("");
    }

    /** From the top of the repository; empty for a path outside it. */
    Optional<Path> inside(Path path) {
        Path whole = path.toAbsolutePath().normalize();
        for (Path folder = whole; folder != null; folder = folder.getParent()) {
            try {
                if (Files.exists(folder) && Files.isSameFile(folder, top)) {
                    return Optional.of(folder.relativize(whole));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Optional.empty();
    }
}
