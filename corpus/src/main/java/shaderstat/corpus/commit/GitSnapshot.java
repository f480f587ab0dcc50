package shaderstat.corpus.commit;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.corpus.tree.Scratch;
import shaderstat.stats.InputException;
import shaderstat.stats.git.BaseCommit;
import shaderstat.stats.name.PathNames;

/** A copy of a repository as it was at a commit, with submodules as recorded and the files that git ignores as they are. */
public final class GitSnapshot implements Closeable {
    private final BaseCommit commit;
    private final Path top;
    private final Scratch scratch = new Scratch();
    private @Nullable Path copy;
    private boolean lacksSubmodules;

    public GitSnapshot(BaseCommit commit) {
        this.commit = commit;
        this.top = commit.top();
    }

    /**
     * Copies a corpus, and what it may include.
     *
     * @param whole whether to check out every file, since what is read cannot be told from the sources
     * @param build if there is one, it gets the copy of the working folder, in a checkout of the whole commit
     * @return the original of each path's copy; a path that the commit has nothing at is left out
     */
    public Map<Path, Path> checkOut(List<Path> paths, boolean whole, @Nullable Consumer<Path> build)
            throws IOException {
        copy = Files.createDirectories(scratch.newPath()).toRealPath();
        CommitFiles committed = CommitFiles.list(top, commit.hash(), copy, scratch);
        lacksSubmodules = !committed.missingSubmodules().isEmpty();
        NavigableSet<String> ignored = IgnoredFiles.list(top, committed.repositories());
        ignored.removeIf(path -> clashes(path, committed.paths()));
        committed.checkOut(whole || build != null ? committed.paths() : committed.links());
        Links links = new Links(top, copy);
        for (String link : committed.links()) {
            links.adopt(link);
        }
        for (String repository : committed.repositories()) {
            // Includes are confined to a repository, which is known by this.
            Files.createDirectories(Places.of(copy, repository + ".git"));
        }
        if (build != null) {
            Path here = Path.of("").toRealPath();
            build.accept(Files.createDirectories(here.startsWith(top) ? copy.resolve(top.relativize(here)) : copy));
        }
        for (String path : ignored) {
            if (Files.isSymbolicLink(Places.of(top, path))) {
                IgnoredFiles.copy(Places.of(top, path), Places.of(copy, path));
                links.adopt(path);
            }
        }
        NeededFiles needed = new NeededFiles(top, copy, committed, ignored, links);
        Map<Path, Path> originals = new LinkedHashMap<>();
        for (Path path : paths) {
            String name = build != null ? nameOf(path) : formerName(path, committed, links);
            requireSubmodules(Objects.requireNonNullElse(links.follow(name), name), committed);
            // What an earlier build left in the work tree is not this commit's.
            needed.addCorpus(name, build == null);
            originals.put(Places.of(copy, name), path);
        }
        needed.copyAll(whole || build != null);
        originals.keySet().removeIf(path -> !Files.exists(path));
        if (build == null && paths.stream().allMatch(path -> isAllIgnored(path, committed, ignored))) {
            throw new InputException(paths.get(0) + ": git ignores it, so both sides would be the same files; give the"
                    + " sources instead, or the command that builds it with --build");
        }
        return originals;
    }

    /** Whether the commit has a file of this path, or in place of one of its folders. */
    private static boolean clashes(String path, NavigableSet<String> committed) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (committed.contains(path.substring(0, end))) {
                return true;
            }
        }
        return !Places.below(path, committed).isEmpty();
    }

    private boolean isAllIgnored(Path path, CommitFiles committed, NavigableSet<String> ignored) {
        String name = realName(path);
        return ignored.contains(name)
                || (Places.below(name, ignored).stream().anyMatch(NeededFiles::isShader)
                        && Places.below(name, committed.paths()).stream().noneMatch(NeededFiles::isShader));
    }

    private String realName(Path path) {
        try {
            return Places.nameOf(path.toRealPath(), top);
        } catch (IOException e) {
            return Places.nameOf(path.toAbsolutePath().normalize(), top);
        }
    }

    /** A build's output may not exist yet. */
    private String nameOf(Path path) throws IOException {
        return Files.exists(path) ? Places.nameAsWritten(path, top) : realName(path);
    }

    /** The path as it is written, or where its links now lead, or else where its files were before it was moved. */
    private String formerName(Path path, CommitFiles committed, Links links) throws IOException {
        String written = nameOf(path);
        for (String name : List.of(written, realName(path))) {
            String real = links.follow(name);
            if (real != null
                    && (committed.paths().contains(real)
                            || !Places.below(real, committed.paths()).isEmpty())) {
                return name;
            }
        }
        return Files.isDirectory(path) ? folderThatHad(path, committed).orElse(written) : written;
    }

    /** The folder from which the most of this one's files have gone. */
    private Optional<String> folderThatHad(Path folder, CommitFiles committed) throws IOException {
        Map<String, List<String>> byFileName = new HashMap<>();
        for (String name : FolderTree.of(folder, new ArrayList<>()).names()) {
            if (NeededFiles.isShader(name)) {
                byFileName
                        .computeIfAbsent(PathNames.fileNameOf(name), unused -> new ArrayList<>())
                        .add("/" + name);
            }
        }
        Map<String, Integer> votes = new LinkedHashMap<>();
        for (String old : committed.paths()) {
            for (String end : byFileName.getOrDefault(PathNames.fileNameOf(old), List.of())) {
                if (old.endsWith(end) && !Files.exists(Places.of(top, old))) {
                    votes.merge(old.substring(0, old.length() - end.length()), 1, Integer::sum);
                }
            }
        }
        return votes.isEmpty()
                ? Optional.empty()
                : Optional.of(Collections.max(votes.entrySet(), Map.Entry.comparingByValue())
                        .getKey());
    }

    private static void requireSubmodules(String corpus, CommitFiles committed) {
        committed.missingSubmodules().forEach((path, wanted) -> {
            if (Places.overlap(path, corpus)) {
                throw new InputException("the side before cannot be rebuilt: the submodule " + path + " lacks commit "
                        + wanted + "; run 'git submodule update --init', and 'git fetch origin " + wanted + "' in it");
            }
        });
    }

    /** Whether a submodule outside the corpus is missing from the copy, as this machine lacks its commit. */
    public boolean lacksSubmodules() {
        return lacksSubmodules;
    }

    /** The top of the copy, once it is checked out. */
    public Path copy() {
        return Objects.requireNonNull(copy);
    }

    /** The commit's own version of a file of the work tree, if it has one. */
    public Optional<Path> copyOf(Path file) {
        String name = realName(file);
        return Optional.of(Places.of(copy(), name))
                .filter(path -> !name.startsWith("../") && Files.isRegularFile(path));
    }

    @Override
    public void close() {
        scratch.close();
    }
}
