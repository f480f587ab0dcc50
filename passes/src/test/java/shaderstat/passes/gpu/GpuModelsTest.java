package shaderstat.passes.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.stats.InputException;

class GpuModelsTest {
    @TempDir
    Path dir;

    static List<String> shipped() {
        return GpuModels.SHIPPED;
    }

    private GpuModel load(String name, String text) throws IOException {
        Path file = dir.resolve(name);
        Files.createDirectories(file.getParent());
        return GpuModels.load(Files.writeString(file, text).toString());
    }

    @ParameterizedTest
    @MethodSource("shipped")
    void aModelIsRebuiltFromItsText(String name) {
        GpuModel gpu = GpuModels.load(name);
        assertThat(GpuModels.fromText(name, gpu.text()).text()).isEqualTo(gpu.text());
        assertThat(gpu.isCalibrated()).isEqualTo(!name.endsWith("-like"));
    }

    @Test
    void anAliasInAnyLetterCaseGivesTheModelsOwnName() {
        assertThat(GpuModels.load("SIENNA_CICHLID").name()).isEqualTo("navi21");
    }

    @Test
    void aFileChangesWhatItNamesAndInheritsTheRest() throws IOException {
        load("base/wide.toml", "extends = 'navi21'\nlimits.vgpr-file = 1024\nvector.frcp = 3\n");
        GpuModel gpu = load("mine.toml", "extends = 'base/wide.toml'\n[offsets]\nshared = { max = 255 }\n");

        assertThat(gpu.name()).isEqualTo("mine");
        assertThat(gpu.limit(HardwareLimit.VGPR_FILE)).isEqualTo(1024);
        assertThat(gpu.limit(HardwareLimit.WAVE_SLOTS)).isEqualTo(16);
        assertThat(gpu.instructions().vector(Op.FRCP, false).valu()).isEqualTo(3);
        assertThat(gpu.offsets(Space.SHARED)).isEqualTo(new OffsetRule(255, false));
        assertThat(gpu.isCalibrated()).isFalse();
    }

    @Test
    void theTextDependsOnTheSettingsAndNotOnHowTheyAreWritten() throws IOException {
        String plain = GpuModels.load("navi21").text();
        String same =
                "\uFEFFextends = 'gfx1030'\r\nsummary = 'x'\r\n[offsets.shared]\r\nwrap = true\r\nmax = 0xffff\r\n";
        assertThat(load("same.toml", same).text()).isEqualTo(plain);
        assertThat(load("other.toml", "extends = 'navi21'\nsequences.export = 2")
                        .text())
                .isNotEqualTo(plain);
    }

    @Test
    void theMobileModelLowersWhatAmdHasInHardware() {
        Lowering mobile = GpuModels.load("mobile-like").lowering();
        Lowering amd = GpuModels.load("navi21").lowering();
        assertThat(List.of(mobile.hasSoftFp64(), mobile.lowersInt64(Op.IADD), !mobile.canIndex(Space.IMAGE)))
                .containsOnly(true);
        assertThat(List.of(amd.hasSoftFp64(), amd.lowersInt64(Op.IADD), !amd.canIndex(Space.IMAGE)))
                .containsOnly(false);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "limits.vgpr-fiel = 1|unknown key 'limits.vgpr-fiel'",
                "limits.vgpr-granule = 0|limits.vgpr-granule: 0 is not between 1 and 256",
                "limits.vgpr-file = 128|limits.vgpr-file: max-vgprs, 256, is more than vgpr-file, 128",
                "features.clauses = 1|features.clauses: expected true or false",
                "lowering.int64 = ['add']|lowering.int64: unknown name 'add'",
                "vector.fadd = { alu = 1 }|unknown key 'vector.fadd.alu'",
                "offsets.shared = { wrap = true }|offsets.shared.max: is missing",
            })
    void aMistakeIsNamedWithItsFileAndKey(String line, String message) {
        assertThatThrownBy(() -> load("bad.toml", "extends = 'navi21'\n" + line))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("bad.toml: " + message);
    }

    @Test
    void anIncompleteFileIsPointedToExtends() {
        assertThatThrownBy(() -> load("bare.toml", "limits.vgpr-file = 768")).hasMessageContaining("extends = ");
    }

    @Test
    void aFileThatExtendsItselfIsRefused() {
        assertThatThrownBy(() -> load("loop.toml", "extends = './loop.toml'")).hasMessageContaining("leads back to");
    }

    @Test
    void anUnknownNameComesWithTheKnownOnes() {
        assertThatThrownBy(() -> GpuModels.load("navi12"))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.candidates()).contains("navi21", "sienna_cichlid"));
    }
}
