package shaderstat.harness.init;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.FileKind;
import shaderstat.harness.backend.Outcome;
import shaderstat.ir.ShaderException;
import shaderstat.reports.failure.FailureCauses.Failure;

/**
 * What came of loading a corpus's loose shaders under one set of settings.
 *
 * @param shaders the first few permutations of each entry point, since the others seldom teach more
 * @param untried how many other shaders and pipelines there are
 */
public record Attempt(List<Shader> shaders, int untried, List<String> warnings) {
    private static final int PERMUTATIONS_TRIED = 8;

    /** @param file its name in the corpus */
    record Shader(String name, String file, boolean hlsl, Optional<Failure> failure) {}

    /** @param settled those that compiled before, and that the change of settings does not concern */
    static Attempt of(Corpus corpus, Set<String> settled) {
        List<Job> tried = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        int untried = 0;
        for (Job job : corpus.jobs()) {
            for (Job part : job.recorded() == null ? job.unlinked() : List.of(job)) {
                if (part.recorded() == null
                        && counts.merge(part.entryPointName(), 1, Integer::sum) <= PERMUTATIONS_TRIED) {
                    tried.add(part);
                } else {
                    untried++;
                }
            }
        }
        return new Attempt(tried.parallelStream().map(job -> load(job, settled)).toList(), untried, corpus.warnings());
    }

    static String fileOf(Job job) {
        List<InputFile> files = job.stages().get(0).files();
        return files.isEmpty() ? job.shader() : files.get(0).name();
    }

    private static Shader load(Job job, Set<String> settled) {
        JobStage stage = job.stages().get(0);
        String name = job.nameOf(stage);
        String file = fileOf(job);
        boolean hlsl = false;
        try {
            hlsl = switch (FileKind.of(file)) {
                case HLSL -> true;
                case GLSL, MAYBE_SOURCE -> stage.size() > 0 && stage.glsl().isEmpty();
                default -> false;
            };
            if (!settled.contains(name)) {
                stage.load();
            }
            return new Shader(name, file, hlsl, Optional.empty());
        } catch (ShaderException | UncheckedIOException e) {
            Outcome outcome = Outcome.of(e);
            Failure failure = new Failure(job.app(), job.shader(), stage.label(), outcome.status(), outcome.reason());
            return new Shader(name, file, hlsl, Optional.of(failure));
        }
    }

    public List<Failure> failures() {
        return shaders.stream().flatMap(shader -> shader.failure.stream()).toList();
    }

    public int tried() {
        return shaders.size();
    }

    public int compiled() {
        return tried() - failures().size();
    }

    Set<String> failingFiles() {
        return shaders.stream()
                .filter(shader -> shader.failure.isPresent())
                .map(Shader::file)
                .collect(Collectors.toSet());
    }

    /** The names of those that compiled, among the shaders that pass the test. */
    Set<String> compiledAmong(Predicate<Shader> test) {
        return shaders.stream()
                .filter(test.and(shader -> shader.failure.isEmpty()))
                .map(Shader::name)
                .collect(Collectors.toSet());
    }
}
