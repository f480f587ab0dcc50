package shaderstat.passes.offsets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.text.IrParser;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModels;

class FoldOffsetsTest {
    /** A global access has a base of up to 2,047 on navi21, up to 4,095 on navi31, and none on polaris10. */
    @ParameterizedTest
    @CsvSource({
        "navi21, navi31, 2047, true",
        "navi21, navi31, 2048, false",
        "navi31, navi21, 2048, false",
        "navi21, polaris10, 4, false",
        "polaris10, navi21, 4, false"
    })
    void aResultServesAnotherGpuIfNoOffsetIsPastEitherLimit(String gpu, String other, int offset, boolean serves) {
        PassContext context = new PassContext(GpuModels.load(gpu), Map.of());
        String code = "shader cs\n%p = load.64 push_constant 0, 0 readonly\nstore global %p, " + offset + ", 1\n";
        new FoldOffsets().run(IrParser.parse(code), context);
        assertThat(context.on(GpuModels.load(other)) != null).isEqualTo(serves);
    }
}
