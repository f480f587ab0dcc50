package shaderstat.corpus.loose;

import java.util.Map;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.manifest.Permutation;
import shaderstat.corpus.manifest.SpecConstants;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** A shader that came without a pipeline. */
record LooseStage(Stage stage, String entryPoint, LooseCode code, Permutation permutation) implements JobStage {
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
        Hasher hasher = new Hasher()
                .put(code.fingerprint())
                .put(stage.vulkanBit())
                .put(entryPoint)
                .put(permutation.subgroupSize());
        for (Map.Entry<String, Object> constant : permutation.constants().entrySet()) {
            hasher.put(constant.getKey()).put(constant.getValue().toString());
        }
        return hasher.finish();
    }

    @Override
    public StageInput load() {
        SpirvModule module = code.load();
        return new StageInput(
                stage,
                module,
                entryPoint,
                SpecConstants.resolve(module, permutation.constants()),
                permutation.subgroupSize());
    }
}
