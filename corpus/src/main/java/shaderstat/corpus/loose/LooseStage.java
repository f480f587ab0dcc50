package shaderstat.corpus.loose;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.manifest.Permutation;
import shaderstat.corpus.manifest.SpecConstants;
import shaderstat.corpus.source.Language;
import shaderstat.corpus.source.SourceProgram;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** A shader that came without a pipeline. */
record LooseStage(Stage stage, String entryPoint, LooseCode code, Permutation permutation, List<InputFile> manifests)
        implements JobStage {
    @Override
    public String label() {
        return stage.label();
    }

    @Override
    public long size() {
        return code.size();
    }

    @Override
    public Fingerprint fingerprint() {
        return withChoices(code.fingerprint());
    }

    @Override
    public Fingerprint content() {
        return withChoices(code.content());
    }

    private Fingerprint withChoices(Fingerprint ofCode) {
        Hasher hasher =
                new Hasher().put(ofCode).put(stage.vulkanBit()).put(entryPoint).put(permutation.subgroupSize());
        for (Fingerprint constant : permutation.constantHashes()) {
            hasher.put(constant);
        }
        return hasher.finish();
    }

    @Override
    public StageInput load() {
        return input(code.load(false));
    }

    @Override
    public StageInput loadForDriver() {
        return input(code.load(true));
    }

    private StageInput input(SpirvModule module) {
        return new StageInput(
                stage,
                module,
                code instanceof SourceCode ? nameIn(module) : entryPoint,
                SpecConstants.resolve(module, permutation.constants()),
                permutation.subgroupSize());
    }

    /** A compiler may call its one entry point {@code main}, whatever the function's name. */
    private String nameIn(SpirvModule module) {
        List<String> names = new ArrayList<>(1);
        for (SpirvModule.EntryPoint entry : module.entryPoints()) {
            if (entry.stage() == stage) {
                names.add(entry.name());
            }
        }
        if (names.contains(entryPoint) || names.equals(List.of("main"))) {
            return names.size() == 1 ? names.get(0) : entryPoint;
        }
        throw ShaderException.invalid("the compiler's output has no " + stage.label() + " entry point " + entryPoint);
    }

    @Override
    public List<InputFile> files() {
        List<InputFile> files = new ArrayList<>(code.files());
        files.addAll(manifests);
        return files;
    }

    @Override
    public Map<String, String> macros() {
        return code instanceof SourceCode source ? source.compilation().macros() : Map.of();
    }

    @Override
    public JobStage withEdits(Map<String, String> texts) {
        return code instanceof SourceCode source && !texts.isEmpty()
                ? new LooseStage(stage, entryPoint, source.withEdits(texts), permutation, manifests)
                : this;
    }

    @Override
    public Map<String, Object> constants() {
        return permutation.constants();
    }

    @Override
    public JobStage withConstants(Map<String, Object> values) {
        Map<String, Object> constants = new TreeMap<>(permutation.constants());
        constants.putAll(values);
        Permutation more =
                Permutation.of(permutation.defines(), constants, permutation.subgroupSize(), permutation.name());
        return new LooseStage(stage, entryPoint, code, more, manifests);
    }

    @Override
    public Optional<String> shaderTest() {
        return program().filter(SourceProgram::isShaderTest).map(test -> test.texts()
                .get(test.name()));
    }

    @Override
    public Optional<String> glsl() {
        return program()
                .filter(program -> program.language() == Language.GLSL && !program.isShaderTest())
                .map(program -> program.pasted(macros()));
    }

    private Optional<SourceProgram> program() {
        return code instanceof SourceCode source
                ? Optional.of(source.compilation().program())
                : Optional.empty();
    }
}
