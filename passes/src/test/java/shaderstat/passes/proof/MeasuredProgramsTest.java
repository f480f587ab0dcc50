package shaderstat.passes.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.Cloner;
import shaderstat.ir.text.IrPrinter;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.measure.Figure;
import shaderstat.passes.measure.Measurement;
import shaderstat.passes.measure.Measurer;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;

class MeasuredProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("shaderstat.programs", 1000) / 5;

    @Test
    void measuringTakesTheCodeAfterAnyPassAndDependsOnNothingElse() {
        List<GpuModel> gpus = GpuModels.SHIPPED.stream().map(GpuModels::load).toList();
        Revision revision = Presets.named("default");
        for (int seed = 0; seed < PROGRAMS; seed++) {
            GpuModel gpu = gpus.get(seed % gpus.size());
            Shader shader = ProgramGenerator.generate(seed);
            check(shader, gpu, seed);
            int observed = seed;
            PassManager.run(shader, gpu, revision, (pass, changed, after, context) -> {
                if (changed) {
                    check(after, gpu, observed);
                }
            });
        }
    }

    private static void check(Shader shader, GpuModel gpu, int seed) {
        String before = IrPrinter.print(shader);
        Measurement measured = Measurer.measure(shader, gpu);
        assertThat(IrPrinter.print(shader)).as("seed %d", seed).isEqualTo(before);
        assertThat(Measurer.measure(Cloner.copyOf(shader), gpu))
                .as("seed %d", seed)
                .isEqualTo(measured);
        assertThat(measured.get(Figure.INSTRS))
                .as("seed %d", seed)
                .isGreaterThan(measured.get(Figure.VALU)
                        + measured.get(Figure.SALU)
                        + measured.get(Figure.VMEM)
                        + measured.get(Figure.SMEM));
    }
}
