package shaderstat.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import shaderstat.corpus.compiler.Compilers;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.corpus.fossilize.FozArchive;
import shaderstat.corpus.fossilize.FozJobs;
import shaderstat.corpus.job.BrokenStage;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.loose.LooseFiles;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.corpus.tree.ReadBuffer;
import shaderstat.corpus.tree.ZipTree;
import shaderstat.ir.ShaderException;
import shaderstat.stats.InputException;
import shaderstat.stats.name.ArchiveNames;
import shaderstat.stats.name.Glob;
import shaderstat.stats.name.PathNames;

/** Lists the files under a corpus's paths, reads them on every core, and puts their jobs in order. */
final class Scan {
    private static final Comparator<Job> BY_IDENTITY = new IdentityOrder();

    private final FileSelection selection;
    private final SourceSettings settings;
    private final List<String> warnings;
    private final List<Closeable> opened;
    private final List<Input> inputs = new ArrayList<>();
    private final List<LooseFiles> trees = new ArrayList<>();
    private final List<PassedOver> passedOver = new ArrayList<>();

    /** The unselected too, so that a glob does not change what the others are called. */
    private final List<Input> archives = new ArrayList<>();

    /** What the scan opens is added to {@code opened}, for the caller to close. */
    Scan(FileSelection selection, SourceSettings settings, List<String> warnings, List<Closeable> opened) {
        this.selection = selection;
        this.settings = settings;
        this.warnings = warnings;
        this.opened = opened;
    }

    private static final class IdentityOrder implements Comparator<Job> {
        @Override
        public int compare(Job a, Job b) {
            int order = a.app().compareTo(b.app());
            order = order != 0 ? order : a.shader().compareTo(b.shader());
            return order != 0 ? order : firstStage(a).compareTo(firstStage(b));
        }

        private static String firstStage(Job job) {
            return job.stages().isEmpty() ? "" : job.stages().get(0).label();
        }
    }

    /** One file, and what reading it gave. */
    private static final class Input {
        final FileTree tree;
        final LooseFiles loose;
        final String name;
        final FileKind kind;
        final List<String> warnings = new ArrayList<>();
        String app;
        List<Job> jobs = List.of();

        Input(FileTree tree, LooseFiles loose, String prefix, String name, FileKind kind) {
            this.tree = tree;
            this.loose = loose;
            this.name = name;
            this.kind = kind;
            this.app = prefix + name;
        }

        void read(ReadBuffer buffer) {
            if (kind != FileKind.FOSSILIZE) {
                jobs = loose.scan(name, kind, buffer);
                return;
            }
            try {
                jobs = FozJobs.scan(new FozArchive(tree.onDisk(name), tree.locate(name)), app, warnings);
            } catch (ShaderException e) {
                lose(BrokenStage.of(JobStage.UNKNOWN, e));
            } catch (IOException e) {
                lose(BrokenStage.of(JobStage.UNKNOWN, e));
            }
        }

        /** A whole archive is lost, which is worth more notice than its one row. */
        void lose(BrokenStage cause) {
            warnings.add(tree.locate(name) + ": " + cause.reason());
            jobs = List.of(new Job(app, PathNames.fileNameOf(name), List.of(cause), null));
        }
    }

    /** @param original the path of the working tree that it is, or is a copy of */
    void add(Path path, Path original) {
        try {
            if (Files.isDirectory(path)) {
                add(FolderTree.of(path, warnings), original, "", true);
            } else if (Files.isRegularFile(path)) {
                addFile(FolderTree.around(path), original.toAbsolutePath().resolveSibling(""));
            } else {
                throw new InputException(
                        path + (Files.exists(path) ? ": neither a file nor a folder" : ": no such file or folder"));
            }
        } catch (IOException e) {
            throw new InputException(path + ": " + FileTree.cause(e));
        }
    }

    private void addFile(FileTree tree, Path original) throws IOException {
        String name = tree.names().get(0);
        int before = inputs.size();
        if (FileKind.of(name) == FileKind.ZIP) {
            addZip(tree, original, name, "");
            return;
        }
        add(tree, original, "", false);
        if (inputs.size() == before && FileKind.of(name) == FileKind.OTHER) {
            throw new InputException(
                    tree.locate(name) + ": not a kind of file that is read (" + FileKind.EXTENSIONS + ")");
        }
    }

    private void add(FileTree tree, Path original, String prefix, boolean whole) throws IOException {
        LooseFiles loose = new LooseFiles(new Compilers(settings, tree, original), prefix, whole);
        trees.add(loose);
        for (String name : tree.names()) {
            FileKind kind = FileKind.of(name);
            if (kind == FileKind.ZIP && tree instanceof ZipTree) {
                warnings.add(tree.locate(name) + ": skipped: a zip archive inside another is not opened");
            } else if (kind == FileKind.ZIP) {
                String folder = name.substring(0, name.lastIndexOf('.'));
                if (!selection.excludes(name) && !selection.excludes(folder)) {
                    addZip(tree, original, name, folder + "/");
                }
            } else if (kind != FileKind.OTHER || loose.isNamedSource(name)) {
                Input input = new Input(tree, loose, prefix, name, kind);
                if (kind == FileKind.FOSSILIZE) {
                    archives.add(input);
                }
                if (selection.includes(prefix + name) && !selection.excludes(prefix + name)) {
                    inputs.add(input);
                }
            }
        }
    }

    private void addZip(FileTree parent, Path original, String name, String prefix) {
        try {
            ZipTree zip = new ZipTree(parent, name, warnings);
            opened.add(zip);
            add(zip, original, prefix, true);
        } catch (IOException e) {
            throw new InputException(parent.locate(name) + ": not a readable zip archive: " + FileTree.cause(e));
        }
    }

    /** In order of app, shader and stage. */
    List<Job> jobs() {
        nameArchives();
        readOnEveryCore();
        List<Job> jobs = new ArrayList<>();
        for (Input input : inputs) {
            warnings.addAll(input.warnings);
            if (input.loose.isHeader(input.name) || input.loose.isOtherLanguage(input.name)) {
                continue;
            }
            if (input.jobs.isEmpty() && input.kind != FileKind.FOSSILIZE) {
                passedOver.add(PassedOver.of(input.app, input.tree.locate(input.name), input.kind));
            }
            jobs.addAll(input.jobs);
        }
        warnings.addAll(PassedOver.warnings(passedOver));
        for (Glob glob : selection.unused()) {
            warnings.add("no shader file matches the include glob '" + glob + "'");
        }
        jobs.sort(BY_IDENTITY);
        for (int i = 1; i < jobs.size(); i++) {
            if (BY_IDENTITY.compare(jobs.get(i - 1), jobs.get(i)) == 0) {
                throw duplicate(jobs.get(i));
            }
        }
        return jobs;
    }

    /** Known once the jobs are. */
    List<PassedOver> passedOver() {
        return passedOver;
    }

    /** Known once the jobs are. */
    List<String> sourceCompilers() {
        Set<String> compilers = new TreeSet<>();
        for (LooseFiles loose : trees) {
            compilers.addAll(loose.compilersUsed());
        }
        return List.copyOf(compilers);
    }

    private void readOnEveryCore() {
        AtomicInteger next = new AtomicInteger();
        List<ForkJoinTask<?>> readers = new ArrayList<>();
        for (int i = Math.min(inputs.size(), Runtime.getRuntime().availableProcessors()); i > 0; i--) {
            readers.add(ForkJoinTask.adapt(() -> {
                ReadBuffer buffer = new ReadBuffer();
                for (int at = next.getAndIncrement(); at < inputs.size(); at = next.getAndIncrement()) {
                    inputs.get(at).read(buffer);
                }
            }));
        }
        ForkJoinTask.invokeAll(readers);
    }

    private void nameArchives() {
        List<String> names = new ArrayList<>();
        for (Input archive : archives) {
            names.add(archive.app);
        }
        List<String> apps = ArchiveNames.apps(names);
        for (int i = 0; i < apps.size(); i++) {
            archives.get(i).app = apps.get(i);
        }
    }

    private InputException duplicate(Job job) {
        List<String> files = inputs.stream()
                .filter(input -> input.jobs.stream().anyMatch(other -> BY_IDENTITY.compare(job, other) == 0))
                .map(input -> input.tree.locate(input.name))
                .toList();
        return new InputException(String.join(" and ", files) + " would both be called " + job.app() + "/"
                + job.shader() + "; give the folder that holds both, or exclude one");
    }
}
