package shaderstat.corpus.commit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.stats.git.Git;

/** The files of a work tree that git ignores, such as generated headers. No commit has them, so they serve every one. */
final class IgnoredFiles {
    private IgnoredFiles() {}

    /** @param repositories the folders of the top and of the submodules, as {@link CommitFiles#repositories} has them */
    static NavigableSet<String> list(Path top, List<String> repositories) throws IOException {
        NavigableSet<String> paths = new TreeSet<>();
        for (String prefix : repositories) {
            Path folder = Places.of(top, prefix);
            String names = Files.exists(folder.resolve(".git"))
                    ? Git.ask(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard")
                    : "";
            for (String name : names.split("\0", -1)) {
                if (name.endsWith("/")) {
                    // Git does not look into another clone, such as an SDK that a script has fetched.
                    for (String inner : FolderTree.of(Places.of(folder, name), new ArrayList<>())
                            .names()) {
                        paths.add(prefix + name + inner);
                    }
                } else if (!name.isEmpty()) {
                    paths.add(prefix + name);
                }
            }
        }
        return paths;
    }

    /** Leaves alone what the commit or its build has put there. */
    static void copy(Path from, Path to) throws IOException {
        if (!Files.exists(to, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectories(to.resolveSibling(""));
            Files.copy(from, to, LinkOption.NOFOLLOW_LINKS);
        }
    }
}
