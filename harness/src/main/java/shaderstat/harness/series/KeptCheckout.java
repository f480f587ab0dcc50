package shaderstat.harness.series;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shaderstat.stats.InputException;
import shaderstat.stats.git.Git;

/**
 * A second checkout of the user's repository, inside its git folder, in which commits are built. It is kept from one
 * command to the next, and git rewrites only the files that differ, so builds are incremental.
 */
final class KeptCheckout implements Closeable {
    private static final String SUBMODULE_MODE = "160000 ";

    private final Path source;
    private final Path home;
    private final FileChannel lock;

    KeptCheckout(Path source) throws IOException {
        this.source = source;
        home = Files.createDirectories(
                Path.of(git(source, "rev-parse", "--absolute-git-dir").strip()).resolve("shaderstat-series"));
        lock = FileChannel.open(home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new InputException("another series is building in " + home + "; wait for it to end");
        }
    }

    Path top() {
        return home.resolve("checkout");
    }

    /** A file that lasts as long as the checkout, and lies outside it. */
    Path beside(String name) {
        return home.resolve(name);
    }

    void moveTo(Commit commit) throws IOException {
        checkOut(source, top(), commit.hash());
    }

    /** The files that the build has made or changed, from the top. */
    List<String> outputs() throws IOException {
        return Stream.of(git(top(), "ls-files", "-z", "--others", "--modified").split("\0", -1))
                .filter(name -> Files.isRegularFile(top().resolve(name)))
                .toList();
    }

    /** Submodules come from the user's own copies, so nothing is downloaded. One that the user lacks stays empty. */
    private static void checkOut(Path from, Path to, String commit) throws IOException {
        if (!Files.exists(to.resolve(".git"))) {
            git(from, "clone", "--quiet", "--shared", "--no-checkout", "--", ".", to.toString());
        }
        // A shallow repository shares no objects.
        if (Git.commit(to, commit).isEmpty()) {
            git(to, "fetch", "--quiet", "--update-shallow", from.toString(), commit);
        }
        git(to, "checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules", commit);
        for (String entry : git(to, "ls-files", "-z", "--stage").split("\0", -1)) {
            String path = entry.substring(entry.indexOf('\t') + 1);
            if (entry.startsWith(SUBMODULE_MODE)
                    && Files.exists(from.resolve(path).resolve(".git"))) {
                checkOut(from.resolve(path), to.resolve(path), entry.split(" ", 3)[1]);
            }
        }
    }

    private static String git(Path folder, String... arguments) throws IOException {
        return Git.text(Git.run(folder, Map.of(), new byte[0], arguments));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
