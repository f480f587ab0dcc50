package shaderstat.passes.proof;

import java.util.Map;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.SpirvReader;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.measure.Measurer;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;

/** For {@code .ci/fuzz}. Whatever the reader accepts must be valid IR, and must get through the passes and the model. */
public final class SpirvFuzzer {
    private static final GpuModel GPU = GpuModels.load("navi21");
    private static final Revision REVISION = Presets.named("default");

    private SpirvFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            SpirvModule module = SpirvModule.of(input);
            for (SpirvModule.EntryPoint entry : module.entryPoints()) {
                Shader shader = SpirvReader.read(module, entry.name(), entry.stage(), Map.of(), 0);
                Verifier.verify(shader);
                PassManager.run(shader, GPU, REVISION, null);
                Verifier.verify(shader);
                Measurer.measure(shader, GPU);
            }
        } catch (ShaderException refusal) {
            // A refusal is a right outcome.
        }
    }
}
