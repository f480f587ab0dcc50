package shaderstat.harness.extract;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.fossilize.FozWriter;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.tree.Scratch;
import shaderstat.ir.ShaderException;
import shaderstat.stats.InputException;

/**
 * Writes jobs as a corpus that needs no settings. Pipelines go into an archive for each app. A loose shader's files are
 * copied where they alone give the same shader again; otherwise its SPIR-V is written.
 */
public final class Extraction {
    private final Path folder;
    private final Consumer<String> warn;
    private int written;

    private Extraction(Path folder, Consumer<String> warn) {
        this.folder = folder;
        this.warn = warn;
    }

    /** Returns how many of the jobs could be written. */
    public static int write(List<Job> jobs, Path folder, Consumer<String> warn) throws IOException {
        Extraction extraction = new Extraction(folder.toAbsolutePath().normalize(), warn);
        Map<String, List<Job>> pipelines =
                jobs.stream().filter(job -> job.recorded() != null).collect(Collectors.groupingBy(Job::app));
        List<Job> loose = jobs.stream().filter(job -> job.recorded() == null).toList();
        for (Map.Entry<String, List<Job>> app : pipelines.entrySet()) {
            Path file = extraction.place((app.getKey().equals(".") ? "pipelines" : app.getKey()) + ".foz");
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
                FozWriter archive = FozWriter.start(out);
                for (Job job : app.getValue()) {
                    extraction.attempt(job, () -> archive.add(Objects.requireNonNull(job.recorded())));
                }
            }
        }
        Set<String> copyable = copyable(loose);
        for (Job job : loose) {
            extraction.attempt(
                    job, copyable.contains(identity(job)) ? () -> extraction.copy(job) : () -> extraction.compile(job));
        }
        return extraction.written;
    }

    private interface Step {
        void run() throws IOException;
    }

    private void attempt(Job job, Step step) throws IOException {
        try {
            step.run();
            written++;
        } catch (ShaderException e) {
            warn.accept(job.name() + " is left out: " + e.getMessage());
        }
    }

    /** Found by trying, since macros, include folders and compilers may all come from elsewhere. */
    private static Set<String> copyable(List<Job> jobs) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Extraction trial = new Extraction(scratch.newPath(), warning -> {});
            for (Job job : jobs) {
                if (!files(job).isEmpty()
                        && files(job).stream().noneMatch(file -> file.name().startsWith("../"))) {
                    trial.copy(job);
                }
            }
            if (!Files.exists(trial.folder)) {
                return Set.of();
            }
            try (Corpus corpus = Corpus.scan(List.of(trial.folder), List.of(), List.of())) {
                return corpus.jobs().stream().map(Extraction::identity).collect(Collectors.toSet());
            } catch (InputException noShaders) {
                return Set.of();
            }
        }
    }

    private static String identity(Job job) {
        return job.name() + job.stages().stream().map(JobStage::fingerprint).toList();
    }

    private static List<InputFile> files(Job job) {
        return job.stages().stream()
                .flatMap(stage -> stage.files().stream())
                .filter(file -> file.role() != InputFile.Role.MANIFEST)
                .toList();
    }

    private void copy(Job job) throws IOException {
        for (InputFile file : files(job)) {
            Path copy = place(file.name());
            if (!Files.exists(copy)) {
                Files.write(copy, file.bytes());
            }
        }
    }

    private void compile(Job job) throws IOException {
        for (JobStage stage : job.stages()) {
            byte[] module = BakedConstants.module(stage.loadForDriver());
            String name = job.name().replaceAll("[<>:\"\\\\|?*]", "_");
            Files.write(place(name + "." + stage.label() + ".spv"), module);
        }
    }

    /** A define's value is part of a name, and may hold anything. */
    private Path place(String name) throws IOException {
        Path file = folder.resolve(name.replace("../", "__/")).normalize();
        if (!file.startsWith(folder)) {
            throw new InputException(name + " cannot be written inside " + folder);
        }
        Files.createDirectories(file.resolveSibling(""));
        return file;
    }
}
