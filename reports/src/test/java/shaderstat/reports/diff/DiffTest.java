package shaderstat.reports.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static shaderstat.reports.Runs.on;
import static shaderstat.reports.Runs.run;

import java.util.List;
import org.junit.jupiter.api.Test;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;

class DiffTest {
    @Test
    void theAffectedSumsIncludeShadersInWhichOnlyAnotherStatisticMoved() {
        Diff diff = Diff.of(
                run("Instrs VGPRs", "a/x/fs 10 8", "a/y/fs 20 8", "b/z/fs 40 8"),
                run("Instrs VGPRs", "a/x/fs 12 8", "a/y/fs 20 16", "b/z/fs 40 8"));

        Totals instrs = diff.find("instrs").total();
        assertThat(diff.affected()).isEqualTo(2);
        assertThat(instrs.all()).isEqualTo(new Change(70, 72));
        assertThat(instrs.affected()).isEqualTo(new Change(30, 32));
        assertThat(instrs.changed()).isEqualTo(new Change(10, 12));
        assertThat(diff.apps()).extracting(App::affected).containsExactly(2, 0);
    }

    @Test
    void moreWavesIsHelpedAndMoreInstructionsIsHurt() {
        Diff diff = Diff.of(run("MaxWaves Instrs", "a/x/fs 8 10"), run("MaxWaves Instrs", "a/x/fs 16 11"));

        assertThat(diff.statistics())
                .extracting(StatisticDiff::outcome)
                .containsExactly(Movement.BETTER, Movement.WORSE);
        assertThat(diff.find("MaxWaves").helped()).containsExactly(0);
        assertThat(diff.find("Instrs").hurt()).containsExactly(0);
    }

    @Test
    void aChangedHashAffectsAShaderOnlyWithinOneProducer() {
        Run before = run("Instrs Hash", "a/x/fs 10 1");
        Run after = run("Instrs Hash", "a/x/fs 10 2");

        assertThat(Diff.of(before, after).affected()).isEqualTo(1);
        assertThat(Diff.of(before, on("csv", "navi21", after)).affected()).isZero();
    }

    @Test
    void aReplayAndADriverRunAreOneProducer() {
        Diff diff = Diff.of(
                on("fossilize", "", run("Instrs Hash", "a/x/fs 10 1")),
                on("vulkan", "navi21", run("Instrs Hash", "a/x/fs 10 2")));

        assertThat(diff.affected()).isEqualTo(1);
        assertThat(diff.notices()).isEmpty();
    }

    @Test
    void theCostOnWhichLoopsWereDecidedAffectsNothing() {
        assertThat(Diff.of(run("Instrs LoopCost", "a/x/fs 10 1"), run("Instrs LoopCost", "a/x/fs 10 2"))
                        .affected())
                .isZero();
    }

    @Test
    void aFigureOnOneSideIsInNeitherSumAndIsNoticed() {
        Diff diff = Diff.of(
                run("Instrs VALU", "a/x/fs 10 5", "a/y/fs 20 5"), run("Instrs SALU", "a/x/fs 10 1", "a/y/fs - 1"));

        assertThat(diff.find("Instrs").total().all()).isEqualTo(new Change(10, 10));
        assertThat(diff.affected()).isZero();
        assertThat(diff.notices())
                .satisfiesExactly(
                        notice -> assertThat(notice).contains("'before'", "VALU"),
                        notice -> assertThat(notice).contains("'after'", "SALU"),
                        notice -> assertThat(notice).contains("Instrs leaves out 1 shader"));
    }

    @Test
    void fractionsThatCancelLeaveTheTotalUnmoved() {
        Diff diff = Diff.of(run("Cycles", "a/x/fs 0.1", "a/y/fs 0.2"), run("Cycles", "a/x/fs 0.3", "a/y/fs 0"));

        assertThat(diff.find("Cycles").total().all()).isEqualTo(new Change(0.3, 0.3));
    }

    @Test
    void theGeometricMeanWeighsShadersEquallyAndSkipsZeros() {
        Diff diff = Diff.of(
                run("Instrs", "a/x/fs 1", "a/y/fs 1000", "a/z/fs 0"),
                run("Instrs", "a/x/fs 4", "a/y/fs 1000", "a/z/fs 9"));

        assertThat(diff.find("Instrs").geometricMeanPercent()).isCloseTo(100, within(1e-9));
    }

    @Test
    void everyShaderThatIsNotComparedIsAccountedForOnce() {
        Uncompared rest = Diff.of(
                        run(
                                "Instrs",
                                "a/kept/fs 1",
                                "a/gone/fs 1",
                                "a/broke/fs 1",
                                "a/mended/fs failed x",
                                "a/bad/fs invalid x"),
                        run(
                                "Instrs",
                                "a/kept/fs 1",
                                "a/new/fs 1",
                                "a/broke/fs timeout 9 s",
                                "a/mended/fs 1",
                                "a/bad/fs failed y"))
                .uncompared();

        assertThat(rest.counts())
                .isEqualTo("1 only before, 1 only after, 1 newly failing, 1 newly compiling, 1 failing in both");
        assertThat(rest.lost()).extracting(Row::shader).containsExactly("gone", "broke");
        assertThat(rest.gained()).extracting(Row::shader).containsExactly("new", "mended");
        assertThat(rest.newlyFailing().get(0).failed().trouble()).isEqualTo("timeout: 9 s");
    }

    @Test
    void aShaderThatFailsUnderAnotherStageOrWithoutItsEntryPointsIsNewlyFailing() {
        Uncompared rest = Diff.of(
                        run("Instrs", "a/kept/fs 1", "a/m.spv#one/vs 1", "a/m.spv#two/fs 1", "a/p/vs_tcs 1"),
                        run(
                                "Instrs",
                                "a/kept/fs 1",
                                "a/m.spv/unknown invalid cut",
                                "a/p/vs failed x",
                                "a/p/tcs failed x"))
                .uncompared();

        assertThat(rest.counts()).isEqualTo("0 only before, 0 only after, 3 newly failing");
    }

    @Test
    void theLostPermutationsOfAnUnreadableFileAreNewlyFailing() {
        Uncompared rest = Diff.of(
                        run("Instrs", "a/x@2.frag@FOG=1/fs 1", "a/x@2.frag@FOG=2/fs 1", "a/x@3.frag/fs 1"),
                        run("Instrs", "a/x@2.frag/fs invalid pointer"))
                .uncompared();

        assertThat(rest.counts()).isEqualTo("1 only before, 0 only after, 2 newly failing");
    }

    @Test
    void runsWithNothingInCommonAreRefused() {
        assertThatThrownBy(() -> Diff.of(run("Instrs", "a/x/fs 1"), run("Instrs", "b/x/fs 1")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("no shader in common", "a/x/fs", "b/x/fs");
        assertThatThrownBy(() -> Diff.of(run("Instrs", "a/x/fs 1"), run("VGPRs", "a/x/fs 1")))
                .hasMessageContaining("no statistic in common");
    }

    @Test
    void sumsThatWouldOverflowAreRefused() {
        Run run = run("Cycles", "a/x/fs 1e308", "a/y/fs 1e308");

        assertThatThrownBy(() -> Diff.of(run, run))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Cycles");
    }

    @Test
    void aSelectionNarrowsTheShadersAndWhatAffectsThem() {
        Run before = run("Instrs VGPRs Hash", "a/x/fs 1 8 1", "a/x/vs 1 8 1", "b/x/fs 1 8 1", "c/gone/fs 1 8 1");
        Run after = run("Instrs VGPRs Hash", "a/x/fs 1 9 2", "a/x/vs 2 8 2", "b/x/fs 2 8 2");

        Diff diff = Diff.of(before, after, new Selection(List.of("a"), List.of("FS"), List.of("instructions")));

        assertThat(diff.compared()).isEqualTo(1);
        assertThat(diff.affected()).isZero();
        assertThat(diff.uncompared().differs()).isFalse();
    }

    @Test
    void aMistypedAppOrStatisticIsRefusedWithTheValidNames() {
        Run run = run("Instrs", "bloom/x/fs 1");

        assertThatThrownBy(() -> Diff.of(run, run, new Selection(List.of("blom"), List.of(), List.of())))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.candidates()).containsExactly("bloom"));
        assertThatThrownBy(() -> Diff.of(run, run, new Selection(List.of(), List.of(), List.of("Instr"))))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.candidates()).containsExactly("Instrs"));
    }

    @Test
    void rankingKeepsTiesInNameOrder() {
        double[] scores = {1, 5, 0.0, 5, -0.0, 3};

        assertThat(Ranking.top(new int[] {0, 1, 2, 3, 4, 5}, i -> scores[i], 5)).containsExactly(1, 3, 5, 0, 2);
    }
}
