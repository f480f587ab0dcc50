package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeveralGpusTest {
    private static Corpora project;

    @BeforeAll
    static void runTwiceForTwoGpus(@TempDir Path dir) throws IOException {
        project = new Corpora(dir).withFive();
        project.compile("run", "--gpu", "polaris10", "--name", "old", "--commit", "aaa", "--rev", "no-unroll");
        project.compile("run", "--gpu", "polaris10", "--name", "new");
    }

    @ParameterizedTest
    @CsvSource({"old, new", "latest~1, latest", "old, latest"})
    void diffGatesEveryGpuThatWasRun(String before, String after) {
        Cli cli = project.cli("diff", before, after, "--format", "json", "--fail-on", "Instrs>0");

        assertThat(cli.out()).contains("\"gpu\": \"navi21\"", "\"gpu\": \"polaris10\"");
        assertThat(cli.exit()).isEqualTo(1);
    }

    @Test
    void namingOneRunOfASetKeepsToItsGpu() {
        Cli cli = project.cli("diff", "old@navi21", "latest", "--format", "json");

        assertThat(cli.out()).contains("navi21").doesNotContain("polaris10");
    }

    @Test
    void exportAndTopKnowAGpuByItsOtherName() {
        assertThat(project.cli("export", "new", "--gpu", "sienna_cichlid").out())
                .isEqualTo(project.export("new@navi21"));
        assertThat(project.cli("top", "new", "--gpu", "sienna_cichlid").exit()).isZero();
    }
}
