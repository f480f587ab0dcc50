package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddedRulesTest {
    private static final String RIGHT = "(ior (iand a b) (ixor a b)) -> (ior a b)";
    private static final String UNUSED = "(iadd a (inot a)) -> -1";

    @TempDir
    Path dir;

    private Corpora corpora;

    @BeforeEach
    void writeShaders() throws IOException {
        corpora = new Corpora(dir);
        String start = "#version 450\nlayout(binding = 0) buffer B { uvec2 x, y; };\nvoid main() { ";
        corpora.write("shaders/a/twice.comp", start + "x = (x & y) | (x ^ y); }");
        corpora.write("shaders/a/once.comp", start + "x.x = (x.x & y.x) | (x.x ^ y.x); }");
        corpora.write("shaders/a/never.comp", start + "x += y; }");
    }

    @Test
    void theReportCountsEachRuleAndBisectFindsTheOneThatMatters() throws IOException {
        Path revision = corpora.write("mine.toml", "extends = 'default'\nrules = ['" + UNUSED + "', '" + RIGHT + "']");
        // The second time all comes from the cache.
        for (int time = 0; time < 2; time++) {
            assertThat(corpora.compile("compare", "--after", revision).out())
                    .contains("Totals from 2 (", RIGHT + ": fired 3 times in 2 shaders", UNUSED + ": never fired");
        }
        assertThat(corpora.compile("compare", "--after", revision, "--format", "json")
                        .out())
                .containsPattern("\"times\" ?: ?3,\\s*\"shaders\" ?: ?2");
        Cli bisect = corpora.cli("bisect", "compare-before", "compare-after");
        assertThat(bisect.out()).as(bisect.err()).contains("add the rule " + RIGHT);
    }

    @Test
    void aWrongRuleStopsTheCommandBeforeItCompiles() throws IOException {
        Path revision = corpora.write("mine.toml", "extends = 'default'\n\nrules = ['(ior a b) -> (ixor a b)']");
        Cli compare = corpora.compile("compare", "--after", revision);
        assertThat(compare.exit()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(compare.err())
                .contains("mine.toml:3: (ior a b) -> (ixor a b) is wrong: with a = ")
                .doesNotContain("Compiled");
    }
}
