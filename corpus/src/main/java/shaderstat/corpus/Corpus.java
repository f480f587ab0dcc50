package shaderstat.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.commit.GitSnapshot;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.corpus.compiler.WrittenCommand;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.tree.FileTree;
import shaderstat.stats.InputException;
import shaderstat.stats.git.BaseCommit;
import shaderstat.stats.toml.TomlTable;

/** The jobs found under some paths. They can be loaded until it is closed. */
public final class Corpus implements AutoCloseable {
    private final List<String> warnings = new ArrayList<>();
    private final List<Closeable> opened = new ArrayList<>();
    private SourceSettings settings;
    private Map<String, WrittenCommand> commands = Map.of();
    private List<PassedOver> passedOver = List.of();
    private List<String> sourceCompilers = List.of();
    private List<Job> jobs = List.of();
    private @Nullable Fingerprint fingerprint;
    private List<Path> scannedPaths = List.of();
    private FileSelection selection = new FileSelection(List.of(), List.of());
    private @Nullable GitSnapshot snapshot;

    private Corpus(SourceSettings settings) {
        this.settings = settings;
    }

    /**
     * Reads and hashes every selected file, but inflates no module, and compiles a source only if
     * it cannot be known what its compiler reads.
     *
     * @param paths folders, archives and single shaders
     * @param include globs of which a file's name below its path must match one, unless there is none
     * @throws InputException if a path is missing, no shader is found, or two shaders would have one name
     */
    public static Corpus scan(List<Path> paths, List<String> include, List<String> exclude, SourceSettings settings) {
        List<Path> originals = settings.original()
                .map(original -> Collections.nCopies(paths.size(), original))
                .orElse(paths);
        return new Corpus(settings).fill(paths, originals, paths, "", new FileSelection(include, exclude));
    }

    /** With the bundled compiler, and no project's settings. */
    public static Corpus scan(List<Path> paths, List<String> include, List<String> exclude) {
        return scan(paths, include, exclude, SourceSettings.NONE);
    }

    /**
     * The corpus at {@code paths} as a commit of their repository has it.
     *
     * @param build if there is one, it gets the copy of the working folder before anything is read
     */
    public static Corpus scanCommit(
            String ref,
            List<Path> paths,
            List<String> include,
            List<String> exclude,
            SourceSettings settings,
            @Nullable Consumer<Path> build) {
        BaseCommit commit = BaseCommit.find(ref, paths.get(0), Path.of(""))
                .orElseThrow(() -> new InputException(
                        ref + ": neither a file or folder, nor a commit of the repository that holds " + paths.get(0)));
        Corpus corpus = new Corpus(settings);
        GitSnapshot snapshot = new GitSnapshot(commit);
        corpus.opened.add(snapshot);
        Map<Path, Path> originals = corpus.checkOut(snapshot, ref, paths, build);
        for (Path path : paths) {
            if (!originals.containsValue(path)) {
                corpus.warnings.add(path + " is not in " + ref);
            }
        }
        corpus.fill(
                List.copyOf(originals.keySet()),
                List.copyOf(originals.values()),
                paths,
                " at " + ref,
                new FileSelection(include, exclude));
        // The copies are gone by the time that anyone reads of them.
        originals.forEach((copy, path) ->
                corpus.warnings.replaceAll(warning -> warning.replace(copy.toString(), ref + ":" + path)));
        return corpus;
    }

    private Map<Path, Path> checkOut(
            GitSnapshot snapshot, String ref, List<Path> paths, @Nullable Consumer<Path> build) {
        try {
            Map<Path, Path> originals = snapshot.checkOut(paths, settings.readsOtherFiles(), build);
            this.snapshot = snapshot;
            settings.file().flatMap(snapshot::copyOf).ifPresent(this::takeOptionsOf);
            return originals;
        } catch (IOException e) {
            close();
            throw new InputException(ref + " cannot be rebuilt: " + FileTree.cause(e));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void takeOptionsOf(Path committedFile) {
        try {
            settings = settings.withOptionsOf(SourceSettings.read(TomlTable.read(committedFile), committedFile));
        } catch (InputException e) {
            warnings.add(
                    "the commit's " + committedFile.getFileName() + " cannot be read, so today's serves both sides");
        }
    }

    private Corpus fill(
            List<Path> paths, List<Path> originals, List<Path> given, String when, FileSelection selection) {
        try {
            scannedPaths = paths;
            this.selection = selection;
            Scan scan = new Scan(selection, settings, warnings, opened);
            for (int i = 0; i < paths.size(); i++) {
                scan.add(paths.get(i), originals.get(i));
            }
            jobs = Collections.unmodifiableList(scan.jobs());
            passedOver = scan.passedOver();
            sourceCompilers = scan.sourceCompilers();
            commands = scan.commands();
            if (jobs.isEmpty()) {
                String where =
                        String.join(", ", given.stream().map(Path::toString).toList());
                warnings.add(0, where + ": no shaders" + when + "; these are read: " + FileKind.EXTENSIONS);
                throw new InputException(String.join("\n", warnings));
            }
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** In order of app, shader and stage. */
    public List<Job> jobs() {
        return jobs;
    }

    public List<PassedOver> passedOver() {
        return passedOver;
    }

    /** The compilers that its sources go through, each with enough to tell two builds apart. */
    public List<String> sourceCompilers() {
        return sourceCompilers;
    }

    /** Where the files were read: the paths that were given or, for a commit, their copies. */
    public List<Path> paths() {
        return scannedPaths;
    }

    /** Whether the include and exclude globs let a file through. */
    public boolean selects(String name) {
        return selection.takes(name);
    }

    /** What this side's own project file says to compile each source with, by the source's name. */
    public Map<String, WrittenCommand> commands() {
        return commands;
    }

    /** For a commit, the copy that was read. */
    public Optional<GitSnapshot> snapshot() {
        return Optional.ofNullable(snapshot);
    }

    /** What the user should hear of, such as an archive that is cut short. */
    public List<String> warnings() {
        return Collections.unmodifiableList(warnings);
    }

    /** Covers every job's name and code, and not where the corpus lies. */
    public synchronized Fingerprint fingerprint() {
        if (fingerprint == null) {
            fingerprint = hashJobs();
        }
        return fingerprint;
    }

    private Fingerprint hashJobs() {
        Hasher hasher = new Hasher();
        for (Job job : jobs) {
            hasher.put(job.name());
            for (JobStage stage : job.stages()) {
                hasher.put(stage.fingerprint());
            }
        }
        return hasher.finish();
    }

    @Override
    public void close() {
        try {
            for (int i = opened.size() - 1; i >= 0; i--) {
                opened.get(i).close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
