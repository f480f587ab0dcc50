package shaderstat.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import shaderstat.corpus.Corpus;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.git.Git;

/**
 * Where a corpus is, in a form that a run can record and a later command can find again.
 *
 * @param commit the commit whose files to take, or empty for those on disk
 */
public record CorpusSource(List<Path> paths, List<String> include, List<String> exclude, String commit) {
    /** A path of a commit is recorded as {@code git:COMMIT:PATH}. */
    private static final String IN_GIT = "git:";

    public static CorpusSource of(RunInfo run) {
        if (run.corpus().paths().isEmpty()) {
            throw new InputException("'" + run.name() + "' does not record where its shaders are");
        }
        List<Path> paths = new ArrayList<>();
        String commit = "";
        for (String path : run.corpus().paths()) {
            int end = path.startsWith(IN_GIT) ? path.indexOf(':', IN_GIT.length()) : -1;
            commit = end < 0 ? "" : path.substring(IN_GIT.length(), end);
            paths.add(Path.of(path.substring(end + 1)));
        }
        return new CorpusSource(paths, run.corpus().includes(), run.corpus().excludes(), commit);
    }

    /** Another state of this corpus: a file or folder if there is one so named, and otherwise a commit. */
    public CorpusSource at(String pathOrGitRef) {
        if (new File(pathOrGitRef).exists()) {
            return new CorpusSource(List.of(Path.of(pathOrGitRef)), include, exclude, "");
        }
        Path first = paths.get(0).toAbsolutePath();
        String resolved = Git.commit(Files.isDirectory(first) ? first : first.resolveSibling("."), pathOrGitRef);
        // What git does not know is left for the scan to refuse.
        return new CorpusSource(paths, include, exclude, resolved.isEmpty() ? pathOrGitRef : resolved);
    }

    public Corpus scan() {
        return commit.isEmpty()
                ? Corpus.scan(paths, include, exclude)
                : Corpus.scanCommit(commit, paths, include, exclude);
    }

    public RunInfo.Corpus describe(Corpus scanned) {
        List<String> absolute = new ArrayList<>();
        for (Path path : paths) {
            absolute.add((commit.isEmpty() ? "" : IN_GIT + commit + ":")
                    + path.toAbsolutePath().normalize());
        }
        return new RunInfo.Corpus(
                absolute, include, exclude, scanned.fingerprint().toString());
    }
}
