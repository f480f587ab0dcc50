package shaderstat.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.compiler.SourceSettings;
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
        SourceSettings settings,
        @Nullable Consumer<Path> build) {
    /** A path of a commit is recorded as {@code git:COMMIT:PATH}. */
    private static final String IN_GIT = "git:";

    /** Starts the name of a run's setting that holds a macro from the command line. */
    private static final String DEFINE = "define ";

    public CorpusSource(List<Path> paths, List<String> include, List<String> exclude, String commit) {
        this(paths, include, exclude, commit, "", SourceSettings.NONE, null);
    }

    /** Programs to run are never taken from a database, so the project's settings are today's. */
    public static CorpusSource of(RunInfo run, SourceSettings project) {
        List<String> defines = new ArrayList<>();
        run.compiler().settings().forEach((key, value) -> {
            if (key.startsWith(DEFINE)) {
                defines.add(key.substring(DEFINE.length()) + "=" + value);
            }
        });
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
        return new CorpusSource(paths, run.corpus().includes(), run.corpus().excludes(), commit)
                .withSettings(project.withDefines(defines));
    }

    /** Another state of this corpus: a file or folder, a commit, or the merge base with a branch. */
    public CorpusSource at(String pathOrGitRef) {
        if (pathOrGitRef.isBlank()) {
            throw new InputException("the side before has an empty name; if it comes from a variable, that is not set");
        }
        Optional<BaseCommit> found = BaseCommit.find(pathOrGitRef, paths.get(0), Path.of(""));
        if (new File(pathOrGitRef).exists()) {
            if (found.isPresent()) {
                throw new InputException("'" + pathOrGitRef + "' is both a folder or file and a git ref; write './"
                        + pathOrGitRef + "' for the one, or the ref's full name, such as 'refs/heads/" + pathOrGitRef
                        + "', for the other");
            }
            return inFolder(Path.of(pathOrGitRef));
        }
        // What git does not know is left for the scan to refuse.
        return found.map(BaseCommit::atMergeBase)
                .map(base -> new CorpusSource(paths, include, exclude, base.hash(), base.branch(), settings, build))
                .orElseGet(() -> new CorpusSource(paths, include, exclude, pathOrGitRef));
    }

    /** The build runs in the folder that is to this one as the working folder is to the corpus. */
    private CorpusSource inFolder(Path other) {
        Path here = Path.of("").toAbsolutePath();
        Path own = here.relativize(paths.get(0).toAbsolutePath().normalize());
        Path checkout = other.toAbsolutePath().normalize();
        if (build != null && checkout.endsWith(own)) {
            build.accept(checkout.resolve(here.resolve(own).relativize(here)).normalize());
        } else if (build != null && own.toString().isEmpty()) {
            build.accept(checkout);
        } else if (build != null) {
            throw new InputException("--build has no checkout to run in for " + other
                    + "; give a commit, or the folder " + own + " of another checkout");
        }
        return new CorpusSource(List.of(other), include, exclude, "", "", settings.forCopyOf(paths.get(0)), null);
    }

    public CorpusSource withSettings(SourceSettings other) {
        return new CorpusSource(paths, include, exclude, commit, branch, other, build);
    }

    /** A corpus that a command makes, for the states that {@link #at} gives. The caller builds the working folder. */
    public CorpusSource withBuild(Consumer<Path> command) {
        return new CorpusSource(paths, include, exclude, commit, branch, settings, command);
    }

    public Corpus scan() {
        if (!commit.isEmpty()) {
            return Corpus.scanCommit(commit, paths, include, exclude, settings, build);
        }
        return Corpus.scan(paths, include, exclude, settings);
    }

    /** Adds to a back end's settings how the sources were compiled. */
    public RunInfo.Compiler describe(RunInfo.Compiler backend, Corpus scanned) {
        if (scanned.sourceCompilers().isEmpty()) {
            return backend;
        }
        Map<String, String> all = new HashMap<>(backend.settings());
        all.put(RunInfo.Compiler.SOURCE_COMPILER, String.join(", ", scanned.sourceCompilers()));
        settings.typed().defines().forEach((name, value) -> all.put(DEFINE + name, value));
        return backend.withSettings(all);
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
