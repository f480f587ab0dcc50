package shaderstat.corpus.commit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import shaderstat.corpus.tree.Scratch;
import shaderstat.stats.git.Git;

/**
 * The files of a commit and of the commits that it records for its submodules, by their paths from the top. They are
 * checked out through an index of their own, so the user's index and work tree stay as they are, while line endings and
 * Git LFS are handled as in any checkout.
 */
final class CommitFiles {
    private static final String LINK_MODE = "120000";
    private static final String SUBMODULE_MODE = "160000";

    /** A repository or a submodule. The prefix is its folder, with a final slash unless it is the top. */
    private record RecordedCommit(String prefix, Path gitFolder, String commit) {}

    private final Path top;
    private final Path copy;
    private final Scratch scratch;
    private final NavigableMap<String, RecordedCommit> owners = new TreeMap<>();
    private final Map<RecordedCommit, Path> indexes = new HashMap<>();
    private final List<String> prefixes = new ArrayList<>();
    private final List<String> links = new ArrayList<>();
    private final Map<String, String> missingSubmodules = new TreeMap<>();

    private CommitFiles(Path top, Path copy, Scratch scratch) {
        this.top = top;
        this.copy = copy;
        this.scratch = scratch;
    }

    static CommitFiles list(Path top, String commit, Path copy, Scratch scratch) throws IOException {
        CommitFiles files = new CommitFiles(top, copy, scratch);
        files.add(new RecordedCommit("", gitFolderOf(top), commit));
        return files;
    }

    private static Path gitFolderOf(Path checkout) throws IOException {
        Path dotGit = checkout.resolve(".git");
        return Files.isDirectory(dotGit)
                ? dotGit
                : Path.of(Git.text(Git.run(checkout, Map.of(), new byte[0], "rev-parse", "--absolute-git-dir"))
                        .strip());
    }

    private void add(RecordedCommit repository) throws IOException {
        String listing =
                Git.text(git(repository, new byte[0], "ls-tree", "-r", "-z", "--full-tree", repository.commit));
        prefixes.add(repository.prefix);
        for (String entry : listing.split("\0", -1)) {
            String name = entry.substring(entry.indexOf('\t') + 1);
            if (entry.startsWith(SUBMODULE_MODE)) {
                addSubmodule(repository, name, entry.substring(entry.indexOf("commit ") + 7, entry.indexOf('\t')));
            } else if (!entry.isEmpty()) {
                owners.put(repository.prefix + name, repository);
                if (entry.startsWith(LINK_MODE)) {
                    links.add(repository.prefix + name);
                }
            }
        }
    }

    /** One that has been moved or removed since is still among the project's modules, under its name. */
    private void addSubmodule(RecordedCommit parent, String name, String commit) throws IOException {
        String path = parent.prefix + name;
        List<Path> gitFolders = new ArrayList<>();
        if (Files.exists(Places.of(top, path + "/.git"))) {
            gitFolders.add(gitFolderOf(Places.of(top, path)));
        }
        String modules = Git.ask(
                top,
                "--git-dir=" + parent.gitFolder,
                "--work-tree=.",
                "config",
                "-z",
                "--blob",
                parent.commit + ":.gitmodules",
                "--list");
        for (String setting : modules.split("\0", -1)) {
            String end = ".path\n" + name;
            if (setting.startsWith("submodule.") && setting.endsWith(end)) {
                String module = setting.substring("submodule.".length(), setting.length() - end.length());
                gitFolders.add(Places.of(parent.gitFolder, "modules/" + module));
            }
        }
        for (Path gitFolder : gitFolders) {
            if (!Git.ask(top, "--git-dir=" + gitFolder, "--work-tree=.", "cat-file", "-t", commit)
                    .isEmpty()) {
                add(new RecordedCommit(path + "/", gitFolder, commit));
                return;
            }
        }
        missingSubmodules.put(path, commit);
    }

    NavigableSet<String> paths() {
        return owners.navigableKeySet();
    }

    List<String> links() {
        return links;
    }

    /** The top, which is empty, and the folder of each submodule with a final slash. */
    List<String> repositories() {
        return prefixes;
    }

    /** The commit that is wanted of each submodule that this machine does not have it for. */
    Map<String, String> missingSubmodules() {
        return missingSubmodules;
    }

    void checkOut(Collection<String> paths) throws IOException {
        Map<RecordedCommit, StringBuilder> names = new LinkedHashMap<>();
        for (String path : paths) {
            RecordedCommit owner = owners.get(path);
            if (owner != null) {
                names.computeIfAbsent(owner, unused -> new StringBuilder())
                        .append(path.substring(owner.prefix.length()))
                        .append('\0');
            }
        }
        for (Map.Entry<RecordedCommit, StringBuilder> batch : names.entrySet()) {
            RecordedCommit repository = batch.getKey();
            if (!indexes.containsKey(repository)) {
                indexes.put(repository, scratch.newPath());
                git(repository, new byte[0], "read-tree", repository.commit);
            }
            byte[] input = batch.getValue().toString().getBytes(StandardCharsets.UTF_8);
            git(repository, input, "checkout-index", "--force", "-z", "--stdin");
        }
    }

    private byte[] git(RecordedCommit repository, byte[] input, String... arguments) throws IOException {
        Path workTree = Files.createDirectories(Places.of(copy, repository.prefix));
        List<String> all = new ArrayList<>(List.of(
                "-c",
                "core.sparseCheckout=false",
                "-c",
                "core.fsmonitor=false",
                "--git-dir=" + repository.gitFolder,
                "--work-tree=."));
        all.addAll(List.of(arguments));
        Path index = indexes.get(repository);
        Map<String, String> environment = index == null ? Map.of() : Map.of("GIT_INDEX_FILE", index.toString());
        return Git.run(workTree, environment, input, all.toArray(String[]::new));
    }
}
