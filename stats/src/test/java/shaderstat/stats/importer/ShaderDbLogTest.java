package shaderstat.stats.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.Runs;

class ShaderDbLogTest {
    @Test
    void theUsualSyntaxIsReadFromAmongOtherOutput() {
        Reading reading = Reading.of("""
                ATTENTION: default value of option vblank_mode overridden
                s/my game/1.shader_test - FS SIMD8 shader: 12 inst, 1.5 cycles, 3:4 spills:fills, \
                scheduled with mode top-down, Promoted 0 constants, compacted 96 to 80 bytes.
                2027-01-02T03:04:05Z s/b/2.shader_test - VS shader: 7 inst, 2 threads\r
                Thread 0 took 1.25 seconds and compiled 1 shaders
                Thread 1 took 2.50 seconds and compiled 1 shaders
                """);

        assertThat(reading.csv()).isEqualTo("""
                        app,shader,stage,status,instructions,cycles,spills,fills,\
                        promoted constants,uncompacted bytes,compacted bytes,threads,note
                        s/b,2.shader_test,VS,ok,7,,,,,,,2,
                        s/my game,1.shader_test,FS SIMD8,ok,12,1.5,3,4,0,96,80,,top-down
                        """);
        assertThat(reading.run().info().compiler().settings()).containsEntry(StatisticsFile.CPU_SECONDS, "3.75");
        assertThat(reading.run().table().column(Runs.CATALOGUE.statistic("Instrs")))
                .isNotNull();
    }

    @ParameterizedTest
    @CsvSource({"0 4, VS FS", "0 1 2 3 4, VS TCS TES GS FS", "0 1, VS FS", "0 2 1 5, VS GS FS CS"})
    void nouveausStageNumbersAreReadAsTheMesaThatWroteThemMeant(String types, String stages) {
        StringBuilder log = new StringBuilder();
        for (String type : types.split(" ", -1)) {
            log.append("s/1 - type: " + type + ", gpr: " + type + ", inst: 12\n");
        }

        String csv = Reading.of(log.toString()).csv();

        assertThat(csv).startsWith("app,shader,stage,status,gpr,instructions,note");
        for (int i = 0; i < types.split(" ", -1).length; i++) {
            assertThat(csv).contains("s,1," + stages.split(" ", -1)[i] + ",ok," + types.split(" ", -1)[i] + ",12");
        }
    }

    @Test
    void radeonsisSyntaxIsReadInEachOfItsVersions() {
        Reading reading = Reading.of("""
                s/1 - Shader Stats: SGPRS: 8 Code Size: 132 DivergentLoop: 1 (PS, W64)
                s/2 - Shader Stats: SGPRS: 16 Code Size: 20 DivergentLoop: 0, (VS, W32)
                s/3 - Shader Stats: SGPRS: 24 Code Size: 4
                s/3 - Shader Stats: SGPRS: 32 Code Size: 8
                s/4 - LLVM compile failed
                """);

        assertThat(reading.csv()).isEqualTo("""
                app,shader,stage,status,SGPRS,Code Size,DivergentLoop,Subgroup size,note
                s,1,PS,ok,8,132,1,64,
                s,2,VS,ok,16,20,0,32,
                s,3,shader,ok,24,4,,,
                s,3,shader2,ok,32,8,,,
                s,4,shader,failed,,,,,LLVM compile failed
                """);
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void aNameMayHaveSpacesAndAHashKeepsAllItsBits() {
        assertThat(Reading.of(
                                "s/1 - Binning VS shader: 48 Max warps/SM, 3 cat0 instructions, 18446744073709551613 Hash")
                        .csv())
                .isEqualTo("""
                        app,shader,stage,status,Max warps/SM,cat0 instructions,Hash,note
                        s,1,Binning VS,ok,48,3,0xfffffffffffffffd,
                        """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s/2 - FS shader: 2 inst, many loops              | many loops
            s/2 - FS shader: 2 inst, 3 inst                  | 3 inst
            s/2 - FS shader: 2 inst s/3 - FS shader: 4 inst  | 2 inst s/3
            s/2 - FS shader: 2                               | 2
            s/2 - Shader Stats: SGPRS: 8 VGPRS: lots         | VGPRS: lots
            s/2 - Shader Stats: SGPRS: 8 Code Si             | Code Si
            s/2 - type: 0, gpr: 8, inst                      | inst
            s/2 - fragment: insts=5 regs=2 loops=0           | s/2 - fragment
            FS shader: 2 inst                                | FS shader
            """)
    void whatLooksLikeStatisticsAndIsNotUnderstoodIsReported(String line, String quoted) {
        assertThat(Reading.of("s/1 - FS shader: 1 inst\n" + line).warnings())
                .singleElement()
                .asString()
                .contains("line 2: '" + quoted, "not understood");
    }

    @Test
    void aCompilersComplaintIsNotTakenForStatistics() {
        assertThat(Reading.of("""
                        s/1 - FS shader: 1 inst
                        ERROR: s/2 failed to compile:
                        0:3(12): error: in fragment shader: `x' undeclared
                        Thread 0 took 1.25 seconds and compiled 2 shaders (not including SIMD16) with 1 GL context switches
                        """).warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"shaders/, ''", "/ci/db/shaders/, shaders/", "'', shaders/"})
    void aLogTakesTheNamesOfAnOpenGlRunOfTheSameFiles(String inLog, String inRun) {
        Run log = Reading.of("""
                        ROOTa/deep/1 - BVERT shader: 1 inst
                        ROOTb/1 - FRAG shader: 2 inst
                        ROOTb/1 - FRAG shader: 3 inst
                        ROOTb/1 - FS SIMD8 shader: 4 inst
                        """.replace("ROOT", inLog)).run();
        RunTable rows = Reading.of("""
                        name,stage,Instrs
                        ROOTa/deep/1,binning_vs,1
                        ROOTb/1,fs,2
                        ROOTb/1,fs2,3
                        ROOTb/1,fs_simd8,4
                        """.replace("ROOT", inRun)).run().table();

        Run aligned = AppAlignment.align(log, new Run(RunInfo.of("run", Instant.EPOCH, StatisticsFile.OPENGL), rows));

        assertThat(aligned.table().rowsIn(rows)).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aLineThatWasPastedOrColouredIsTheSameLine() {
        assertThat(Reading.of("\033[32ms/1\u00a0\u2013 FS shader: 12 inst\033[0m")
                        .csv())
                .isEqualTo(Reading.of("s/1 - FS shader: 12 inst").csv());
    }

    @Test
    void variantsUnderOneNameAreAllKeptAndReported() {
        Reading reading = Reading.of("s/1 - FS shader: 1 inst\ns/1 - FS shader: 2 inst\n");

        assertThat(reading.csv()).contains("s,1,FS,ok,1,", "s,1,FS2,ok,2,");
        assertThat(reading.warnings()).singleElement().asString().contains("line 2", "duplicate");
    }

    @Test
    void logsFromTwoCheckoutsMatch() {
        String log = "ROOT/a/1 - FS shader: 1 inst\nROOT/b/1 - FS shader: 2 inst\n";
        Run after = Reading.of(log.replace("ROOT", "shaders")).run();

        Run before =
                AppAlignment.align(Reading.of(log.replace("ROOT", "/ci/db")).run(), after);

        assertThat(before.table().rowsIn(after.table())).containsExactly(0, 1);
    }

    @Test
    void aCompressedLogIsReadAndOneThatIsCutShortIsRefused(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("run.log.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(log))) {
            out.write("s/1 - FS shader: 12 inst\n".getBytes(StandardCharsets.UTF_8));
        }
        assertThat(Runs.csv(
                        StatisticsFile.read(log, Runs.CATALOGUE, warning -> {}).table()))
                .contains("s,1,FS,ok,12");

        Files.write(log, Arrays.copyOf(Files.readAllBytes(log), 20));

        assertThatThrownBy(() -> StatisticsFile.read(log, Runs.CATALOGUE, warning -> {}))
                .hasMessageContaining("not a whole gzip file");
    }

    @Test
    void anEndlessLineIsRefused() {
        assertThatThrownBy(() -> Reading.of("x".repeat(2 * StatisticsFile.MAX_LINE_CHARS)))
                .hasMessageContainingAll("line 1", "limit");
    }
}
