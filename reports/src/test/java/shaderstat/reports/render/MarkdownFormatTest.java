package shaderstat.reports.render;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.large;
import static shaderstat.reports.Runs.on;
import static shaderstat.reports.Runs.render;
import static shaderstat.reports.Runs.run;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.reports.Comparison;

class MarkdownFormatTest {
    @Test
    void theVerdictComesFirstThenTheTotalsThenWhatIsFolded() {
        String comment = render(
                Format.MARKDOWN,
                compare(
                        run("Instrs", "a/x/fs 100", "a/y/fs 1000"),
                        run("Instrs", "a/x/fs 121", "a/y/fs 1000"),
                        "Instrs>1%"));

        assertThat(comment)
                .containsSubsequence(
                        "### Shader statistics on Navi21: ❌ Failed 1 of 2 gates",
                        "1 of 2 shaders affected (50.00%); 0 only before, 0 only after.",
                        "`Instrs>1%`",
                        "- `a/x/fs` 100 → 121",
                        "| Instrs | **worse** | 1,100 | 1,121 | **+1.91%** | **+21.00%** | 0 | 1 | +10.00% |",
                        "<summary>By app",
                        "<summary>Worst",
                        "<summary>Smallest");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 12, 80})
    void staysUnderGitHubsLimitHoweverMuchChanged(int gpus) {
        List<String> statistics =
                IntStream.range(0, 40).mapToObj(i -> "Statistic" + i).toList();
        int shaders = 6_000 / gpus;
        Comparison[] comparisons = IntStream.range(0, gpus)
                .mapToObj(gpu -> compare(
                        on("builtin", "gpu" + gpu, large(shaders, statistics, 0)),
                        on("builtin", "gpu" + gpu, large(shaders, statistics, gpu + 1)),
                        "shader:Statistic0>0"))
                .toArray(Comparison[]::new);

        String comment = render(Format.MARKDOWN, comparisons);

        assertThat(comment).hasSizeLessThan(65_536).contains("left out.");
        assertThat(comment.lines().limit(2).toList().get(1)).contains("Failed");
    }

    @Test
    void aNameOrAReasonStaysText() {
        String comment = render(
                Format.MARKDOWN,
                compare(
                        run("Instrs", "a/x`|<b>/fs 1", "a/y/fs 1"),
                        run("Instrs", "a/x`|<b>/fs 2", "a/y/fs failed @all <img> [x](y)\n/merge")));

        assertThat(comment)
                .contains("| `` a/x`\\|<b>/fs `` |", "\\@&#8203;all \\<img\\> \\[x\\](y)\\\\n/merge")
                .doesNotContain("\n/merge");
    }
}
