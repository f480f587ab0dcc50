package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each pair of presets replays its change on a bundled program that is sensitive to it. */
class PresetPairsTest {
    private static final Path BUNDLED = Path.of(System.getProperty("shaderstat.checkout"), "corpus", "shaders");

    @TempDir
    Path dir;

    private String compare(String program, String before, String after) {
        Cli compared = new Corpora(dir)
                .cli(
                        "compare",
                        BUNDLED,
                        "--include",
                        program,
                        "--gpu",
                        "navi21",
                        "--before",
                        before,
                        "--after",
                        after,
                        "--format",
                        "commit");
        assertThat(compared.exit()).as(compared.err()).isZero();
        return compared.out();
    }

    @Test
    void theExplosionIsUnrolledByItsStatementsAndKeptByItsNodes() {
        // Three permutations with one loop each.
        assertThat(compare("explosion.frag", "count-statements", "count-nodes")).contains("Loops: 0 -> 3");
    }

    @Test
    void theDefaultUnrollsABlur() {
        assertThat(compare("gaussian_blur.frag", "no-unroll", "default")).containsPattern("Loops: \\d+ -> \\d+ \\(-");
    }

    @Test
    void delayedCostingUnrollsMore() {
        assertThat(compare("brdf_table.frag", "cost-early", "cost-delayed"))
                .containsPattern("Loops: \\d+ -> \\d+ \\(-");
    }

    @Test
    void foldingOffsetsSavesInstructionsAndBothWaysOfDoingItAgree() {
        assertThat(compare("n_body.comp", "no-offsets", "offsets-recursive"))
                .containsPattern("IrInstrs: \\d+ -> \\d+ \\(-");
        assertThat(compare("n_body.comp", "offsets-iterative", "offsets-recursive"))
                .contains("Totals from 0 ");
    }
}
