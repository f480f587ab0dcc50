package shaderstat.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.Corpus;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.git.BaseCommit;

/**
 * Where a corpus is, in a form that a run can record and a later command can find again.
 *
 * @param commit the commit whose files to take, or empty for those on disk
 * @param branch the branch of which the commit is the merge base, if it was found so
 */
public record CorpusSource(
        List<Path> paths,
        List<String> include,
        List<String> exclude,
        String commit,
        String branch,
        @Nullable Consumer<Path> build) {
    /** A path of a commit is recorded as {@code git:COMMIT:PATH}. */
    private static final String IN_GIT = "git:";

    public CorpusSource(List<Path> paths, List<String> include, List<String> exclude, String commit) {
        this(paths, include, exclude, commit, "", null);
    }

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

    /** Another state of this corpus: a file or folder, a commit, or the merge base with a branch. */
    public CorpusSource at(String pathOrGitRef) {
        Optional<BaseCommit> found = BaseCommit.find(pathOrGitRef, paths.get(0), Path.of(""));
        if (new File(pathOrGitRef).exists()) {
            if (found.isPresent()) {
                throw new InputException("'" + pathOrGitRef + "' is both a folder or file and a git ref; write './"
                        + pathOrGitRef + "' for the one, or the ref's full name, such as 'refs/heads/" + pathOrGitRef
                        + "', for the other");
            }
            return new CorpusSource(List.of(Path.of(pathOrGitRef)), include, exclude, "");
        }
        // What git does not know is left for the scan to refuse.
        return found.map(BaseCommit::atMergeBase)
                .map(base -> new CorpusSource(paths, include, exclude, base.hash(), base.branch(), build))
                .orElseGet(() -> new CorpusSource(paths, include, exclude, pathOrGitRef));
    }

    /** A corpus that a command makes. It is given the working folder, or for a commit the copy of that. */
    public CorpusSource withBuild(Consumer<Path> command) {
        return new CorpusSource(paths, include, exclude, commit, branch, command);
    }

    public Corpus scan() {
        if (!commit.isEmpty()) {
            return Corpus.scanCommit(commit, paths, include, exclude, build);
        }
        if (build != null) {
            build.accept(Path.of("").toAbsolutePath());
        }
        return Corpus.scan(paths, include, exclude);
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
