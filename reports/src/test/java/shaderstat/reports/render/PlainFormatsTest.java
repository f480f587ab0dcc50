package shaderstat.reports.render;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.on;
import static shaderstat.reports.Runs.render;
import static shaderstat.reports.Runs.run;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.gate.Gates;
import shaderstat.stats.Run;

/** The text, commit and shader-db formats. The harness holds them against what Mesa's scripts print. */
class PlainFormatsTest {
    private static Comparison onGpu(String gpu, Run before, Run after) {
        return compare(on("builtin", gpu, before), on("builtin", gpu, after));
    }

    @Test
    void textShowsChangesThatCancelAndAFallToZero() {
        String text = render(
                Format.TEXT,
                compare(
                        run("Instrs LDS", "a/x/fs 10 64", "a/y/fs 490 0"),
                        run("Instrs LDS", "a/x/fs 110 0", "a/y/fs 390 0")));

        assertThat(text).startsWith("""
                Totals:
                Instrs: 500 -> 500 (+0.00%); split: -20.00%, +20.00%
                LDS: 64 -> 0 (-100.00%)
                """);
    }

    @Test
    void textNamesNewFailuresFirstAndLetsNoNameForgeALine() {
        String text = render(
                Format.TEXT,
                compare(
                        run("Instrs", "a/x/fs 1", "a/y\n\033[2J/fs 1", "a/gone/fs 1"),
                        run("Instrs", "a/x/fs 1", "a/y\n\033[2J/fs failed out of registers")));

        assertThat(text.lines().limit(2))
                .containsExactly(
                        "*** Shaders that no longer compile:", "a/y\\n\\u001b[2J/fs: failed: out of registers");
    }

    @Test
    void textIsColouredByEachStatisticsOwnDirection() {
        Layout coloured = new Layout(true, Map.of(), Map.of(), true, false, false, Layout.Per.SHADER);

        String text = render(
                Format.TEXT,
                coloured,
                compare(run("MaxWaves Instrs", "a/x/fs 1 1"), run("MaxWaves Instrs", "a/x/fs 2 2")));

        assertThat(text)
                .contains("MaxWaves: 1 -> 2 (\033[1;32m+100.00%\033[0m)", "Instrs: 1 -> 2 (\033[31m+100.00%\033[0m)");
    }

    @Test
    void commitGivesABlockForEachGpuAndMergesEqualOnes() {
        Run before = run("Instrs Hash", "a/x/fs 10 1", "a/y/fs 10 1");
        Run fewer = run("Instrs Hash", "a/x/fs 9 2", "a/y/fs 10 1");
        Run reordered = run("Instrs Hash", "a/x/fs 10 2", "a/y/fs 10 1");

        String message = render(
                Format.COMMIT,
                onGpu("sienna_cichlid", before, fewer),
                onGpu("polaris10", before, reordered),
                onGpu("navi31", before, fewer));

        assertThat(message).isEqualTo("""
                fossil-db (Sienna Cichlid, Navi31):
                Totals from 1 (50.00% of 2) affected shaders:
                Instrs: 10 -> 9 (-10.00%)
                Note: These figures are estimates from shaderstat's built-in model.

                fossil-db (Polaris10):
                Totals from 1 (50.00% of 2) affected shaders:
                no stat changes
                Note: These figures are estimates from shaderstat's built-in model.
                """);
    }

    @Test
    void everyFormatCallsTheModelsFiguresEstimatesAndNoneADrivers() {
        Run before = run("Instrs", "a/x/fs 1");
        Run after = run("Instrs", "a/x/fs 2");
        Comparison driver = compare(on("vulkan", "navi21", before), on("vulkan", "navi21", after), "Instrs>0");

        for (Format format : Format.values()) {
            String mark = format == Format.JSON ? "\"estimated\": true" : "estimates";
            assertThat(render(format, compare(before, after, "Instrs>0")))
                    .as(format.name())
                    .contains(mark);
            assertThat(render(format, driver)).as(format.name()).doesNotContain(mark);
        }
    }

    @Test
    void aNoticeIsInTheBodyOfEveryFormatButText() {
        Run run = run("Instrs", "a/x/fs 1");
        Comparison comparison = compare(run, on("builtin", "vega10", run));

        for (Format format : Format.values()) {
            assertThat(render(format, comparison).contains("navi21 before, vega10 after"))
                    .as(format.name())
                    .isEqualTo(format != Format.TEXT);
        }
    }

    @Test
    void shaderDbKeepsAShaderWhoseLoopCountChanged() {
        String text = render(
                Format.SHADER_DB, compare(run("Instrs Loops", "a/x/fs 10 1"), run("Instrs Loops", "a/x/fs 40 0")));

        assertThat(text).contains("total Instrs in shared programs: 10 -> 40 (300.00%)\n", "Loops helped:   a/x fs: ");
    }

    @Test
    void shaderDbNotesAShadersSpillsWhicheverMeasurementsAreChosen() {
        Diff diff = Diff.of(
                run("Instrs Spills Fills", "a/x/fs 10 1 2"),
                run("Instrs Spills Fills", "a/x/fs 11 2 2"),
                new Selection(List.of(), List.of(), List.of("inst")));

        assertThat(render(Format.SHADER_DB, Comparison.of(diff, Gates.NONE)))
                .contains("10 -> 11 (10.00%) (spills: 1 -> 2 (100.00%); fills: 2 -> 2 (0.00%))\n")
                .doesNotContain("total Spills");
    }

    @Test
    void shaderDbDrawsNoConclusionFromAnIntervalAroundZero() {
        String text = render(
                Format.SHADER_DB,
                compare(
                        run("Instrs", "a/w/fs 10", "a/x/fs 10", "a/y/fs 10", "a/z/fs 10"),
                        run("Instrs", "a/w/fs 9", "a/x/fs 11", "a/y/fs 9", "a/z/fs 11")));

        // t(0.975, 3) = 3.182, and the standard error is the root of 4 / 3 / 4.
        assertThat(text)
                .contains(
                        "Instrs value: -1.84 1.84\n",
                        "Inconclusive result (value mean confidence interval includes 0).");
    }
}
