package shaderstat.reports.render;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.render;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.reports.Comparison;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Run;
import shaderstat.stats.importer.StatisticsFile;

class OpenGlReportTest {
    private static final String RADEONSI_BEFORE = """
            a/1 - Shader Stats: SGPRS: 16 VGPRS: 32 Code Size: 200 LDS: 0 Max Waves: 16 Spilled VGPRs: 0 (VS, W32)
            a/1 - Shader Stats: SGPRS: 16 VGPRS: 64 Code Size: 400 LDS: 0 Max Waves: 8 Spilled VGPRs: 0 (PS, W64)
            b/1 - Shader Stats: SGPRS: 8 VGPRS: 256 Code Size: 400 LDS: 0 Max Waves: 2 Spilled VGPRs: 7 (CS, W64)
            """;
    private static final String RADEONSI_AFTER = RADEONSI_BEFORE.replace(
            "VGPRS: 64 Code Size: 400 LDS: 0 Max Waves: 8", "VGPRS: 80 Code Size: 300 LDS: 0 Max Waves: 6");

    @TempDir
    Path folder;

    @Test
    void radeonsiDevelopersPasteTheAffectedTotalsOfSiReport() throws IOException {
        assertThat(render(Format.COMMIT, logs(RADEONSI_BEFORE, RADEONSI_AFTER))).isEqualTo("""
                shader-db:
                3 shaders in 2 tests
                Totals from affected shaders:
                SGPRS: 16 -> 16 (0.00 %)
                VGPRS: 64 -> 80 (25.00 %)
                Spilled VGPRs: 0 -> 0 (0.00 %)
                Code Size: 400 -> 300 (-25.00 %) bytes
                Max Waves: 8 -> 6 (-25.00 %)
                """);
    }

    @Test
    void radeonsisWholeReportHasCountsExtremesAndSpillsThatDidNotChange() throws IOException {
        assertThat(render(Format.SHADER_DB, logs(RADEONSI_BEFORE, RADEONSI_AFTER)))
                .containsSubsequence(
                        "Totals:\nSGPRS: 40 -> 40 (0.00 %)\nVGPRS: 352 -> 368 (4.55 %)",
                        "Increases:\nSGPRS: 0 (0.00 %)\nVGPRS: 1 (33.33 %)",
                        "Decreases:",
                        "Max Waves: 1 (33.33 %)",
                        "Max Increase:\n\nVGPRS: 64 -> 80 (25.00 %) (in a/1/PS)\n\n",
                        " WORST SHADERS - Spilled VGPRs\n b/1/CS     7\n\n",
                        " SPILLING APPS - Spilled VGPRs\n b: 7 in 1 shader\n\n",
                        " ABSOLUTE REGRESSIONS - Max Waves",
                        " PERCENTAGE DELTAS");
    }

    @Test
    void nouveauDevelopersPasteTheTotalsAndTableOfNvReport() throws IOException {
        String before = "a/1 - type: 0, gpr: 8, inst: 10, bytes: 80\na/1 - type: 4, gpr: 8, inst: 30, bytes: 240\n";

        assertThat(render(
                        Format.COMMIT,
                        logs(before, before.replace("8, inst: 30, bytes: 240", "9, inst: 20, bytes: 160"))))
                .isEqualTo("""
                        shader-db:
                        total inst in shared programs : 40 -> 30 (-25.00%)
                        total gpr in shared programs : 16 -> 17 (6.25%)
                        total bytes in shared programs : 320 -> 240 (-25.00%)

                                         inst        gpr      bytes
                            helped          1          0          1
                              hurt          0          1          0
                        """);
    }

    @Test
    void otherDevelopersPasteTheSummariesOfWhatChanged() throws IOException {
        String before = "a/1 - FS shader: 10 inst, 4 code size\na/2 - FS shader: 30 inst, 4 code size\n";

        assertThat(render(Format.COMMIT, logs(before, before.replace("10 inst", "8 inst"))))
                .isEqualTo("""
                shader-db:
                total instructions in shared programs: 40 -> 38 (-5.00%)
                instructions in affected programs: 10 -> 8 (-20.00%)
                helped: 1
                HURT: 0
                """);
    }

    private Comparison logs(String before, String after) throws IOException {
        return compare(log(before), log(after));
    }

    private Run log(String text) throws IOException {
        return StatisticsFile.read(Files.writeString(folder.resolve("log"), text), Catalogue.standard(), warning -> {
            throw new AssertionError(warning);
        });
    }
}
