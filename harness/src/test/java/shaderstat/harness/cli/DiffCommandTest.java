package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffCommandTest {
    private static final String HEADER = "app,shader,stage,status,Instrs,MaxWaves\n";

    @TempDir
    Path folder;

    private Path before;
    private Path after;

    @BeforeEach
    void writeRuns() throws IOException {
        before = write("before.csv", HEADER + "bloom,blur,fs,ok,100,32\nsky,dome,vs,ok,300,16\n");
        after = write("after.csv", HEADER + "bloom,blur,fs,ok,110,32\nsky,dome,vs,ok,300,16\n");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Cli diff(Object... flags) {
        return Cli.run(Stream.concat(Stream.of("diff", before, after), Stream.of(flags))
                .toArray());
    }

    @Test
    void aFailedGateExitsOneAndNamesItsRuleAndShadersBesideTheReport() {
        Cli failed = diff("--fail-on", "Instrs>2%");

        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.out()).isEqualTo(diff().out());
        assertThat(failed.err()).contains("FAILED Instrs>2%", "bloom/blur/fs: 100 -> 110", "0 only before");
        assertThat(diff("--fail-on", "Instrs>2.5%").exit()).isZero();
    }

    @Test
    void aShaderThatStopsCompilingExitsOneWithNoGate() throws IOException {
        write("after.csv", HEADER + "bloom,blur,fs,failed,,\nsky,dome,vs,ok,300,16\n");

        assertThat(diff().exit()).isEqualTo(1);
    }

    @Test
    void runsWithNoShaderInCommonExitTwoAndWriteNoReport() throws IOException {
        write("after.csv", HEADER + "bloom,other,fs,ok,1,1\n");

        assertThat(diff("-o", folder.resolve("report.md")).exit()).isEqualTo(2);
        assertThat(folder.resolve("report.md")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "--fail-on, Instr>1, Did you mean Instrs?",
        "--fail-on, VGPRs>1, no statistic 'VGPRs'",
        "--format, markdwn, Did you mean markdown?",
        "--apps, blom, Did you mean bloom?",
        "--rel-changes, Instr, Did you mean Instrs?",
        "--gpu, 'navi21,vega10', one GPU"
    })
    void aMistakeExitsTwoWithItsCauseAndNoReport(String option, String value, String message) {
        Cli result = diff(option, value);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(message);
    }

    @Test
    void theProjectsGatesHoldBesideThoseOfTheCommandLine() throws IOException {
        Path config = write("shaderstat.toml", "[gates]\nfail-on = ['shader:Instrs>5%']\n");

        assertThat(diff("--config", config, "--fail-on", "MaxWaves>0").exit()).isEqualTo(1);
        assertThat(diff("--config", config, "--no-gates").exit()).isZero();
    }

    @Test
    void anAcceptedRegressionPassesWithItsReasonAndNeedsOne() throws IOException {
        String gates = """
                [gates]
                fail-on = ["Instrs>0"]
                [[gates.accept]]
                shaders = "bloom/*"
                covers = ["Instrs"]
                up-to = "10%"
                """;

        Cli accepted = diff("--config", write("a.toml", gates + "reason = 'A wider blur'"));
        assertThat(accepted.exit()).isZero();
        assertThat(accepted.err()).contains("Accepted bloom/* (1 shader): A wider blur");
        assertThat(diff("--config", write("b.toml", gates)).err()).contains("gates.accept[1].reason: is missing");
    }

    @Test
    void theOutputFilesExtensionChoosesTheFormat() {
        assertThat(diff("-o", folder.resolve("report.md"))).isEqualTo(new Cli(0, "", ""));
        assertThat(folder.resolve("report.md"))
                .content()
                .isEqualTo(diff("--format", "markdown").out());
    }

    @Test
    void aReportNeverOverwritesItsInput() {
        assertThat(diff("-o", after).exit()).isEqualTo(2);
        assertThat(after).content().startsWith(HEADER);
    }

    @Test
    void theGpuLabelsTheCommitMessageOfTwoFiles() {
        assertThat(diff("--format", "commit", "--gpu", "sienna_cichlid").out())
                .startsWith("fossil-db (Sienna Cichlid):\nTotals from 1 (50.00% of 2)");
    }

    @Test
    void aGateWithNoSecondRunNeverPasses() {
        assertThat(Cli.run("diff", before, "--worst", "--fail-on", "Instrs>0").exit())
                .isEqualTo(2);
    }

    @Test
    void topRanksEachStatisticInItsOwnDirection() {
        assertThat(Cli.run("top", before, "-n", 1).out().lines().filter(line -> !line.isEmpty()))
                .containsExactly(
                        " WORST SHADERS - MaxWaves",
                        " sky/dome/vs     16",
                        " WORST SHADERS - Instrs",
                        " sky/dome/vs     300");
    }
}
