package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds diff and top against what report-fossil.py and report.py print for real results. */
class MesaScriptsTest {
    private static final Path DATA = Path.of(System.getProperty("shaderstat.shared"), "data", "reports");
    private static final Path BASELINE = DATA.resolve("csv/mesa22.csv");

    @BeforeEach
    void needsTheSharedData() {
        assumeTrue(Files.isDirectory(DATA), "the shared data is not beside the checkout");
    }

    private static Cli diff(String after, String... flags) {
        Stream<Object> start = Stream.of("diff", BASELINE, DATA.resolve("csv/" + after + ".csv"));
        return Cli.run(Stream.concat(start, Stream.of(flags)).toArray());
    }

    private static String expected(String name) throws IOException {
        return Files.readString(DATA.resolve("expected/" + name + ".txt"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"nosched", "cswave32"})
    void theReportIsTheSameToTheByte(String change) throws IOException {
        assertThat(diff("mesa22-" + change)).isEqualTo(new Cli(0, expected(change), ""));
    }

    @Test
    void theListsAreTheSameToTheByte() throws IOException {
        String flags = "--hide-table --rel-changes Latency --abs-changes Latency --rel-small-changes Latency"
                + " --affected --affected-apps";

        assertThat(diff("mesa22-cswave32", flags.split(" ")).out()).isEqualTo(expected("cswave32-lists"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"diff", "top"})
    void theWorstShadersOfOneFileAreTheSame(String command) throws IOException {
        assertThat(Cli.run(command, BASELINE, "--worst", "Instrs").out()).isEqualTo(expected("worst-instrs"));
    }

    @Test
    void aChangeThatCancelsAddsItsLinesAndNothingElse() throws IOException {
        String report = diff("mesa22-splitfma").out();

        assertThat(report).contains("\nVClause: 858 -> 858 (+0.00%); split: -0.23%, +0.23%\n");
        assertThat(report.replaceAll("VClause: .*\n", "")).isEqualTo(expected("splitfma"));
    }

    @Test
    void anotherGpuDiffersOnlyInFallsToZeroAndInWhichShadersAreNamed() throws IOException {
        String names = "(?m)^\\S+/.*(, and \\d+ more)$";

        assertThat(diff("mesa22-polaris10")
                        .out()
                        .replace(" -100.00% ", "  -inf%   ")
                        .replaceAll(names, "$1"))
                .isEqualTo(expected("polaris10").replaceAll(names, "$1"));
    }

    @Test
    void twoMesaVersionsMatchUp() {
        assertThat(diff("mesa25").out())
                .contains(
                        "deferredshadows/1861a749e16d5fed/fs, shadowmapping/4a5378e5edafa25f/fs\n",
                        "Totals from 418 (100.00% of 418) affected shaders:");
    }

    @Test
    void twoLogsGiveShaderDbsSummary() throws IOException {
        List<Path> logs = List.of(DATA.resolve("shader-db/before.log"), DATA.resolve("shader-db/after.log"));
        String summary = Files.readString(DATA.resolve("shader-db/expected-summary.txt"));

        assertThat(Cli.run("diff", logs.get(0), logs.get(1), "--format", "shader-db", "-s"))
                .isEqualTo(new Cli(0, summary, ""));
        assertThat(Cli.run("diff", logs.get(0), logs.get(1)).out())
                .startsWith("instructions helped:   shaders/")
                .endsWith(summary);
    }
}
