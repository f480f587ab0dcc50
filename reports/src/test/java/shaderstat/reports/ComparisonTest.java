package shaderstat.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.run;

import java.util.List;
import org.junit.jupiter.api.Test;
import shaderstat.reports.Example.Kind;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Gates;
import shaderstat.stats.Run;

class ComparisonTest {
    @Test
    void theExamplesAreTheSteepestEachWayAndThenTheSmallestRegressionsNotYetShown() {
        Comparison comparison = compare(
                run("Instrs", "a/p/fs 100", "a/q/fs 10", "a/r/fs 100", "a/s/fs 50", "a/t/fs 900", "a/u/fs 5"),
                run("Instrs", "a/p/fs 200", "a/q/fs 40", "a/r/fs 150", "a/s/fs 51", "a/t/fs 999", "a/u/fs 4"));

        assertThat(comparison.examples())
                .extracting(Example::kind, example -> example.shader().shader())
                .containsExactly(
                        tuple(Kind.WORST, "q"),
                        tuple(Kind.WORST, "p"),
                        tuple(Kind.WORST, "r"),
                        tuple(Kind.BEST, "u"),
                        tuple(Kind.SMALLEST, "s"),
                        tuple(Kind.SMALLEST, "t"));
    }

    @Test
    void theFocusIsInstrsUnlessAGateFailedOnAnotherStatistic() {
        Run before = run("MaxWaves Instrs VGPRs", "a/x/fs 8 10 8");
        Run after = run("MaxWaves Instrs VGPRs", "a/x/fs 4 11 16");

        assertThat(compare(before, after).focus().name()).isEqualTo("Instrs");
        assertThat(compare(before, after, "Instrs>5", "VGPRs>0").focus().name()).isEqualTo("VGPRs");
    }

    @Test
    void whereOnlyCodeChangedTheSmallestAffectedShadersAreTheExamples() {
        Comparison comparison =
                compare(run("Instrs Hash", "a/x/fs 9 1", "a/y/fs 1 1"), run("Instrs Hash", "a/x/fs 9 2", "a/y/fs 1 1"));

        assertThat(comparison.headline()).isEqualTo("Code changed, and no statistic moved");
        assertThat(comparison.examples())
                .extracting(example -> example.shader().name())
                .containsExactly("a/x/fs");
    }

    @Test
    void theVerdictLeadsWithWorkOccupancyAndCodeSizeHoweverManyOtherTotalsFell() {
        String statistics = "MaxWaves Instrs CodeSize Latency VALU SALU";
        Run before = run(statistics, "a/x/fs 16 100 400 1000 80 20", "a/y/fs 8 100 400 1000 80 20");
        Run after = run(statistics, "a/x/fs 12 90 360 1540 72 18", "a/y/fs 8 100 400 1000 80 20");

        assertThat(compare(before, after).headline())
                .isEqualTo("Mixed: work (Latency) +27.00%, occupancy lower in 1 shader, code size -5.00%");
    }

    @Test
    void theVerdictNamesAnotherStatisticWhereOnlyThatMoved() {
        assertThat(compare(run("Instrs VGPRs", "a/x/fs 9 8"), run("Instrs VGPRs", "a/x/fs 9 16"))
                        .headline())
                .isEqualTo("Worse: work (Instrs) unchanged, VGPRs +100.00%");
    }

    @Test
    void aFilesPermutationsTakeOnePlaceAndEachStatisticsWorstIsAnExample() {
        String statistics = "Instrs VGPRs";
        Comparison comparison = compare(
                run(
                        statistics,
                        "a/p.frag@N=1/fs 10 8",
                        "a/p.frag@N=2/fs 10 8",
                        "a/p.frag@N=3/fs 10 8",
                        "a/q/fs 10 8",
                        "a/r/fs 9 8"),
                run(
                        statistics,
                        "a/p.frag@N=1/fs 20 8",
                        "a/p.frag@N=2/fs 40 8",
                        "a/p.frag@N=3/fs 30 8",
                        "a/q/fs 11 8",
                        "a/r/fs 9 16"));

        assertThat(comparison.examples())
                .extracting(example -> example.shader().shader())
                .containsExactly("p.frag@N=2", "q", "r");
    }

    @Test
    void theShaderThatFailedAGateComesBeforeLargerRegressionsThatPass() {
        Comparison comparison = compare(
                run("Instrs", "a/p/fs 10", "a/q/fs 10", "a/r/fs 10", "b/s/fs 900"),
                run("Instrs", "a/p/fs 30", "a/q/fs 30", "a/r/fs 30", "b/s/fs 999"),
                "shader:Instrs>50");

        assertThat(comparison.examples().get(0))
                .extracting(Example::kind, example -> example.shader().name())
                .containsExactly(Kind.FAILED, "b/s/fs");
    }

    @Test
    void aNarrowedComparisonSaysSo() {
        Run run = run("Instrs VGPRs", "a/x/fs 9 8", "b/x/vs 9 8");
        Diff diff = Diff.of(run, run, new Selection(List.of("a"), List.of(), List.of("VGPRs")));

        assertThat(Comparison.of(diff, Gates.NONE).notices())
                .contains("This report is narrowed to the apps a; the statistics VGPRs.");
    }

    @Test
    void aFilesBrokenPermutationsAreOneOffender() {
        Comparison comparison = compare(
                run("Instrs", "a/p.frag@N=1/fs 1", "a/p.frag@N=2/fs 1", "a/q.frag/fs 1", "a/r.frag/fs 1"),
                run(
                        "Instrs",
                        "a/p.frag@N=1/fs invalid x",
                        "a/p.frag@N=2/fs invalid x",
                        "a/q.frag/fs invalid y",
                        "a/r.frag/fs 1"));

        assertThat(comparison.verdict().failures().get(0).files())
                .extracting(GateResult.Offender::shader, GateResult.Offender::others)
                .containsExactly(tuple("a/p.frag@N=1/fs", 1), tuple("a/q.frag/fs", 0));
    }
}
