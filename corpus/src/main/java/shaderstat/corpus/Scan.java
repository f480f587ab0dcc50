package shaderstat.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import shaderstat.corpus.compiler.Compilers;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.corpus.compiler.WrittenCommand;
import shaderstat.corpus.fossilize.Recording;
import shaderstat.corpus.fossilize.Recordings;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.loose.LooseFiles;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.corpus.tree.ReadBuffer;
import shaderstat.corpus.tree.ZipTree;
import shaderstat.stats.InputException;
import shaderstat.stats.name.Glob;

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
    private final Recordings recordings = new Recordings();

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

    /** One loose file, and what reading it gave. */
    private static final class Input {
        final FileTree tree;
        final LooseFiles loose;
        final String name;
        final FileKind kind;
        final String app;
        List<Job> jobs = List.of();

        Input(FileTree tree, LooseFiles loose, String prefix, String name, FileKind kind) {
            this.tree = tree;
            this.loose = loose;
            this.name = name;
            this.kind = kind;
            this.app = prefix + name;
        }

        void read(ReadBuffer buffer) {
            jobs = loose.scan(name, kind, buffer);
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
            } else if (Recordings.takes(name, kind)) {
                recordings.add(tree, prefix, name, selection.takes(prefix + name), !whole);
            } else if ((kind != FileKind.OTHER || loose.isNamedSource(name)) && selection.takes(prefix + name)) {
                inputs.add(new Input(tree, loose, prefix, name, kind));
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
        List<Recording> recorded = recordings.selected();
        readOnEveryCore(recorded);
        List<Job> jobs = new ArrayList<>();
        for (Recording recording : recorded) {
            warnings.addAll(recording.warnings());
            jobs.addAll(recording.jobs());
        }
        for (Input input : inputs) {
            if (input.loose.isHeader(input.name) || input.loose.isOtherLanguage(input.name)) {
                continue;
            }
            if (input.jobs.isEmpty()) {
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
                throw duplicate(jobs.get(i), recorded);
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

    Map<String, WrittenCommand> commands() {
        Map<String, WrittenCommand> commands = new HashMap<>();
        trees.forEach(loose -> commands.putAll(loose.commands()));
        return commands;
    }

    private void readOnEveryCore(List<Recording> recorded) {
        List<Consumer<ReadBuffer>> reads = new ArrayList<>();
        recorded.forEach(recording -> reads.add(buffer -> recording.read()));
        inputs.forEach(input -> reads.add(input::read));
        AtomicInteger next = new AtomicInteger();
        List<ForkJoinTask<?>> readers = new ArrayList<>();
        for (int i = Math.min(reads.size(), Runtime.getRuntime().availableProcessors()); i > 0; i--) {
            readers.add(ForkJoinTask.adapt(() -> {
                ReadBuffer buffer = new ReadBuffer();
                for (int at = next.getAndIncrement(); at < reads.size(); at = next.getAndIncrement()) {
                    reads.get(at).accept(buffer);
                }
            }));
        }
        ForkJoinTask.invokeAll(readers);
    }

    private InputException duplicate(Job job, List<Recording> recorded) {
        Predicate<Job> twin = other -> BY_IDENTITY.compare(job, other) == 0;
        List<String> files = Stream.concat(
                        recorded.stream()
                                .filter(each -> each.jobs().stream().anyMatch(twin))
                                .map(Recording::location),
                        inputs.stream()
                                .filter(each -> each.jobs.stream().anyMatch(twin))
                                .map(each -> each.tree.locate(each.name)))
                .toList();
        return new InputException(String.join(" and ", files) + " would both be called " + job.name()
                + "; give the folder that holds both, or exclude one");
    }
}
