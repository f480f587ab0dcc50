package shaderstat.reports.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.run;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.gate.GateResult.Offender;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;

class GatesTest {
    private static final String STATISTICS = "Instrs MaxWaves SpillVGPRs LoopsUnrolled";
    // Instrs: 10,000 -> 10,029 in all, 1,000 -> 1,050 in app a. MaxWaves: 80 -> 76.
    private static final Run BEFORE =
            run(STATISTICS, "a/small/fs 100 32 0 0", "a/big/fs 900 32 0 0", "b/huge/cs 9000 16 0 0");
    private static final Run AFTER =
            run(STATISTICS, "a/small/fs 120 24 0 1", "a/big/fs 930 32 1 0", "b/huge/cs 8979 20 0 0");

    private static final String PIPELINE = "a/0123456789abcdef/fs";

    @ParameterizedTest
    @CsvSource({
        "Instrs>0.28%, false",
        "Instrs>0.29%, true",
        "Instrs>28, false",
        "Instrs>29, true",
        "max_waves>4.9%, false",
        "MaxWaves>5%, true",
        "SpillVGPRs>1000%, false",
        "SpillVGPRs>1, true",
        "app:Instrs>4.9%, false",
        "app:Instrs>5%, true",
        "app=b:Instrs>0, true",
        "shader:Instrs>19%, false",
        "shader:Instrs>20%, true",
        "shader:MaxWaves>7, false",
        "shader=*/cs:MaxWaves>0, true"
    })
    void aRuleFailsOnlyPastItsLimitInTheStatisticsOwnDirection(String rule, boolean passes) {
        assertThat(compare(BEFORE, AFTER, rule).verdict().passed()).isEqualTo(passes);
    }

    @Test
    void aSumBlamesTheLargestChangesAndARelativeShaderRuleTheSteepest() {
        List<GateResult> failures =
                compare(BEFORE, AFTER, "Instrs>0", "shader:Instrs>1%").verdict().failures();

        assertThat(failures.get(0).offenders())
                .containsExactly(
                        new Offender("a/big/fs", "900 -> 930 (+30, +3.33%)"),
                        new Offender("a/small/fs", "100 -> 120 (+20, +20.00%)"));
        assertThat(failures.get(1).offenders()).extracting(Offender::shader).containsExactly("a/small/fs", "a/big/fs");
    }

    @ParameterizedTest
    @CsvSource({
        "VGPRs>0, no statistic 'VGPRs'",
        "LoopsUnrolled>0, neither better",
        "app=c:Instrs>0, no compared app",
        "shader=small:Instrs>0, no compared shader"
    })
    void aRuleThatCouldNeverFailIsAnError(String rule, String cause) {
        assertThatThrownBy(() -> compare(BEFORE, AFTER, rule))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(rule, cause);
    }

    @ParameterizedTest
    @CsvSource({
        "Instrs>0, a/big/*, Instrs, 100%, true",
        "Instrs>0, a/small/*, Instrs, 100%, false",
        "Instrs>0, a/big/*, MaxWaves, 100%, false",
        "Instrs>0, a/big/*, *, 29, false",
        "app:Instrs>2%, a/big/*, *, 30, true",
        "shader:Instrs>5%, a/small/fs, instructions, 20%, true"
    })
    void anAcceptedRegressionCountsAsNoChangeUpToItsLimit(
            String rule, String shaders, String covers, String upTo, boolean passes) {
        Acceptance acceptance = new Acceptance(shaders, List.of(covers), Limit.parse(upTo, ""), "why");

        assertThat(judge(BEFORE, AFTER, rule, acceptance).passed()).isEqualTo(passes);
    }

    @Test
    void aShaderThatStopsCompilingFailsWithNoRuleUnlessThatIsAccepted() {
        Run before = run("Instrs", "a/x/fs 1", "a/y/fs 1");
        Run after = run("Instrs", "a/x/fs 1", "a/y/fs unsupported OpFoo");

        assertThat(compare(before, after).verdict().failures().get(0).offenders())
                .containsExactly(new Offender("a/y/fs", "unsupported: OpFoo"));
        assertThat(judge(before, after, "lost>0", accepting("*")).passed()).isFalse();
        Verdict accepted = judge(before, after, "lost>0", accepting(Acceptance.FAILING));
        assertThat(accepted.passed()).isTrue();
        assertThat(accepted.accepted()).containsExactly(new Verdict.Accepted("*", "why", 1));
    }

    @Test
    void nothingExcusesARunInWhichEveryShaderBroke() {
        Verdict verdict = judge(
                run("Instrs", "a/x/fs 1"), run("Instrs", "a/x/fs failed x"), "Instrs>1", accepting(Acceptance.FAILING));

        assertThat(verdict.passed()).isFalse();
    }

    @Test
    void anUnmatchedPipelineFailsAGatedComparisonUnlessItIsAllowed() {
        Run before = run("Instrs", "a/x/fs 1");
        Run after = run("Instrs", "a/x/fs 1", PIPELINE + " 900");

        assertThat(compare(before, after).verdict().passed()).isTrue();
        assertThat(compare(before, after, "Instrs>1%")
                        .verdict()
                        .failures()
                        .get(0)
                        .offenders())
                .containsExactly(new Offender(PIPELINE, "only after"));
        assertThat(compare(before, after, "Instrs>1%", "unmatched>1").verdict().passed())
                .isTrue();
        assertThat(judge(before, after, "Instrs>1%", accepting(Acceptance.UNMATCHED))
                        .passed())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "Instrs>0, true",
        "lost>0, false",
        "lost>1, true",
        "lost>49%, false",
        "lost>50%, true",
        "unmatched>1, false"
    })
    void looseShadersMayComeAndGoUnlessARuleCountsThem(String rule, boolean passes) {
        Run before = run("Instrs", "a/x/fs 1", "a/old/fs 1");
        Run after = run("Instrs", "a/x/fs 1", "a/new/fs 1");

        assertThat(compare(before, after, rule).verdict().passed()).isEqualTo(passes);
    }

    private static Acceptance accepting(String covers) {
        return new Acceptance("*", List.of(covers), null, "why");
    }

    private static Verdict judge(Run before, Run after, String rule, Acceptance acceptance) {
        return new Gates(List.of(Rule.parse(rule, "")), List.of(acceptance)).judge(Diff.of(before, after));
    }
}
