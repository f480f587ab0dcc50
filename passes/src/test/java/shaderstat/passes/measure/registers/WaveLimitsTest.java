package shaderstat.passes.measure.registers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.measure.analysis.WaveTarget;

class WaveLimitsTest {
    private static Occupancy occupancy(String gpu, int workgroup, int vgprs, int sgprs, int lds) {
        ShaderInfo info = new ShaderInfo(Stage.CS, workgroup, 1, 1, lds, 0, 0);
        return new WaveLimits(WaveTarget.of(GpuModels.load(gpu), info), lds).occupancy(vgprs, sgprs);
    }

    @ParameterizedTest
    @CsvSource({
        // gpu, workgroup, VGPRs, SGPRs, LDS; then waves, limiter, excess, waves without it
        "navi21,    64,  32, 128,     0, 32, WAVE_SLOTS,  0, 32",
        "navi21,    64,  40, 128,     0, 24, VGPRS,       8, 32", // 512 / 40 = 12, doubled for wave64
        "navi21,    64, 152, 128,     0,  6, VGPRS,      24,  8",
        "navi21,    32,  80, 128,     0, 12, VGPRS,      16, 16", // wave32: 1,024 / 80
        "navi10,    64,  28, 128,     0, 36, VGPRS,       4, 40",
        "navi31,    64,  60, 128,     0, 24, VGPRS,      12, 32",
        "vega10,    64,  24,  96,     0,  8, SGPRS,      16, 10",
        "polaris10, 64,  24,  16,     0,  8, WAVE_SLOTS,  0,  8",
        "navi21,   256,  32, 128, 32768,  8, LDS,      1024, 10", // 8 KiB a wave; a little less rounds up to 5
    })
    void followsRadvsRule(
            String gpu,
            int workgroup,
            int vgprs,
            int sgprs,
            int lds,
            int waves,
            Occupancy.Limiter limiter,
            long excess,
            int next) {
        assertThat(occupancy(gpu, workgroup, vgprs, sgprs, lds))
                .extracting(Occupancy::maxWaves, Occupancy::limiter, Occupancy::excess, Occupancy::nextWaves)
                .containsExactly(waves, limiter, excess, next);
    }

    @Test
    void saysHowFarTheNextWaveIs() {
        assertThat(occupancy("navi21", 64, 40, 128, 0).describe())
                .isEqualTo("24 waves (wave64), limited by 40 VGPRs; 8 fewer would allow 32");
    }

    @Test
    void promisesNoWaveThatAnotherResourceKeepsOut() {
        assertThat(occupancy("navi21", 256, 128, 128, 32768).describe()).endsWith("as much by another resource");
    }
}
