package shaderstat.corpus.tree;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.stats.git.Git;

/**
 * Copies of paths as they were at a git commit. They are checked out through an index of their own, so the user's index
 * and work tree stay as they are, while line endings and Git LFS are handled as in any checkout.
 */
public final class GitSnapshot implements Closeable {
    private static final String LINK_MODE = "120000 ";
    private static final String SUBMODULE_MODE = "160000 ";

    private final String ref;
    private final Scratch scratch = new Scratch();

    public GitSnapshot(String ref) {
        this.ref = ref;
    }

    /** The copy of a file or folder of a work tree; empty if the commit has nothing there. */
    public Optional<Path> checkOut(Path path, List<String> warnings) throws IOException {
        Path real = path.toRealPath();
        // A single file may include its neighbours, so its folder comes along.
        Path folder = Files.isDirectory(real) ? real : real.resolveSibling("");
        Path index = scratch.newPath();
        Path top = Path.of(Git.text(git(folder, index, new byte[0], "rev-parse", "--show-toplevel"))
                        .strip())
                .toRealPath();
        String tree =
                Git.text(git(top, index, new byte[0], "rev-parse", "--verify", "--end-of-options", ref + "^{tree}"));
        git(top, index, new byte[0], "read-tree", tree.strip());

        boolean hasLinks = false;
        for (String entry : Git.text(git(folder, index, new byte[0], "ls-files", "-z", "--stage"))
                .split("\0", -1)) {
            hasLinks |= entry.startsWith(LINK_MODE);
            if (entry.startsWith(SUBMODULE_MODE)) {
                warnings.add(
                        path + "/" + entry.substring(entry.indexOf('\t') + 1) + ": a submodule is left out of " + ref);
            }
        }
        // A link may point anywhere in the repository.
        byte[] files = git(hasLinks ? top : folder, index, new byte[0], "ls-files", "-z", "--full-name");
        Path copy = scratch.newPath();
        git(top, index, files, "checkout-index", "-z", "--stdin", "--prefix=" + copy + "/");
        return Optional.of(copy.resolve(top.relativize(real))).filter(Files::exists);
    }

    private static byte[] git(Path folder, Path index, byte[] input, String... arguments) throws IOException {
        return Git.run(folder, Map.of("GIT_INDEX_FILE", index.toString()), input, arguments);
    }

    @Override
    public void close() {
        scratch.close();
    }
}
