package shaderstat.corpus;

import java.util.Map;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** A shader that came without a pipeline. */
record LooseStage(Stage stage, String entryPoint, Code code, Permutation permutation) implements JobStage {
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
