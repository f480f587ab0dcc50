package shaderstat.harness.profile;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.StageReader;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.measure.Measurement;
import shaderstat.passes.measure.Measurer;
import shaderstat.passes.measure.Profile;

/**
 * Compiles single shaders with the built-in compiler, on a {@code CompilerThread}. What the source compiler gives is
 * kept, as each GPU asks for it again.
 */
public final class ModelCompiler {
    private record Source(Fingerprint stage, Map<String, String> edits) {}

    private final StageReader reader = new StageReader();
    private final Map<Source, Optional<StageInput>> loaded = new ConcurrentHashMap<>();

    /** Empty if the stage does not compile. */
    public Optional<Profile> profile(JobStage stage, BuiltinSetup setup) {
        return compile(stage, Map.of(), setup, shader -> Measurer.profile(shader, setup.gpu()));
    }

    /** With the texts of some of its files replaced. Empty if it does not compile so. */
    public Optional<Measurement> measure(JobStage stage, Map<String, String> edits, BuiltinSetup setup) {
        return compile(stage, edits, setup, shader -> Measurer.measure(shader, setup.gpu()));
    }

    private <T> Optional<T> compile(
            JobStage stage, Map<String, String> edits, BuiltinSetup setup, Function<Shader, T> result) {
        try {
            return load(stage, edits).map(input -> {
                Shader shader = reader.read(input, input.module().withNames(), stage.links());
                PassManager.run(shader, setup.gpu(), setup.revision(), (pass, changed, after, context) -> {});
                return result.apply(shader);
            });
        } catch (RuntimeException | StackOverflowError e) {
            // A run records any such failure with its reason. Here it only means that there is less to say.
            return Optional.empty();
        }
    }

    private Optional<StageInput> load(JobStage stage, Map<String, String> edits) {
        Source source = new Source(stage.fingerprint(), edits);
        if (!loaded.containsKey(source)) {
            // Failures are kept too. Not computeIfAbsent, which would hold up other threads for the whole compile.
            try {
                loaded.put(source, Optional.of((edits.isEmpty() ? stage : stage.withEdits(edits)).load()));
            } catch (ShaderException e) {
                loaded.put(source, Optional.empty());
            }
        }
        return loaded.getOrDefault(source, Optional.empty());
    }
}
