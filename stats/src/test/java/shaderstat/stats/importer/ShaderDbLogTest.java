package shaderstat.stats.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import shaderstat.stats.Run;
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
                        app,shader,stage,status,instructions,cycles,spills,fills,threads,note
                        s/b,2.shader_test,VS,ok,7,,,,2,
                        s/my game,1.shader_test,FS SIMD8,ok,12,1.5,3,4,,top-down
                        """);
        assertThat(reading.run().info().compiler().settings()).containsEntry(StatisticsFile.CPU_SECONDS, "3.75");
        assertThat(reading.run().table().column(Runs.CATALOGUE.statistic("Instrs")))
                .isNotNull();
    }

    @Test
    void nouveausSyntaxNumbersItsStages() {
        assertThat(Reading.of("s/1.shader_test - type: 1, local: 0, gpr: 8, inst: 12")
                        .csv())
                .isEqualTo("app,shader,stage,status,local,gpr,instructions,note\ns,1.shader_test,FS,ok,0,8,12,\n");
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
    void anEndlessLineIsRefused() {
        assertThatThrownBy(() -> Reading.of("x".repeat(2 * StatisticsFile.MAX_LINE_CHARS)))
                .hasMessageContainingAll("line 1", "limit");
    }
}
