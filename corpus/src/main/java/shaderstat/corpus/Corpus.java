package shaderstat.corpus;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shaderstat.ir.spirv.SpirvModule;

/** The jobs found under some paths. They can be loaded until it is closed. */
public final class Corpus implements AutoCloseable {
    private final List<Job> jobs = new ArrayList<>();

    private Corpus() {}

    public static Corpus scan(List<Path> paths, List<String> include, List<String> exclude) {
        Corpus corpus = new Corpus();
        for (Path root : paths) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.sorted().toList()) {
                    if (file.toString().endsWith(".spv")) {
                        corpus.add(root.equals(file) ? file.getFileName() : root.relativize(file), file);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return corpus;
    }

    private void add(Path name, Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        SpirvModule module = SpirvModule.of(bytes);
        int depth = name.getNameCount();
        for (SpirvModule.EntryPoint entry : module.entryPoints()) {
            StageInput input = new StageInput(entry.stage(), module, entry.name(), Map.of(), 0);
            String label = entry.stage().label();
            Fingerprint key = new Hasher().put(bytes).put(entry.name()).put(label).finish();
            jobs.add(new Job(
                    depth > 1 ? name.getName(0).toString() : ".",
                    name.subpath(depth > 1 ? 1 : 0, depth) + (module.entryPoints().size() > 1 ? "#" + entry.name() : ""),
                    List.of(new Loaded(label, bytes.length, key, input)),
                    null));
        }
    }

    private record Loaded(String label, long size, Fingerprint fingerprint, StageInput load) implements JobStage {}

    /** In order of app, shader and stage. */
    public List<Job> jobs() {
        return jobs;
    }

    /** What the user should hear of, such as an archive that is cut short. */
    public List<String> warnings() {
        return List.of();
    }

    /** Covers every job's name and code, and not where the corpus lies. */
    public Fingerprint fingerprint() {
        Hasher hasher = new Hasher();
        for (Job job : jobs) {
            hasher.put(job.app()).put(job.shader()).put(job.fingerprint());
        }
        return hasher.finish();
    }

    @Override
    public void close() {}
}
