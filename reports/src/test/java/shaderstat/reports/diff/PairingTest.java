package shaderstat.reports.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.run;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shaderstat.stats.Run;

class PairingTest {
    /** Rows of Instrs and Hash, with one shader that stays as it is. */
    private static Run rows(String... rows) {
        return run(
                "Instrs Hash",
                Stream.concat(Stream.of("a/kept.frag/fs 1 1"), Stream.of(rows)).toArray(String[]::new));
    }

    private static List<String> pairs(Run before, Run after) {
        return Diff.of(before, after).renamed().stream()
                .map(pair -> pair.before().name() + " > " + pair.after().name())
                .toList();
    }

    @Test
    void aDefinesNewValueIsPairedWithinTheOtherChoices() {
        assertThat(pairs(
                        rows("a/x.frag@TAPS=4/fs 10 2", "a/x.frag@FOG=1,TAPS=4/fs 90 3"),
                        rows("a/x.frag@TAPS=32/fs 90 4", "a/x.frag@FOG=1,TAPS=32/fs 10 5")))
                .containsExactly(
                        "a/x.frag@FOG=1,TAPS=4/fs > a/x.frag@FOG=1,TAPS=32/fs",
                        "a/x.frag@TAPS=4/fs > a/x.frag@TAPS=32/fs");
    }

    @Test
    void aPermutationBesideTheOldOnesIsAdded() {
        assertThat(pairs(rows("a/x.frag@TAPS=4/fs 10 2"), rows("a/x.frag@TAPS=4/fs 10 2", "a/x.frag@TAPS=32/fs 90 3")))
                .isEmpty();
    }

    @Test
    void ofANewDefinesValuesTheOneWithTheSameCodeComesFirstThenTheNearestThenTheLargest() {
        Run before = rows("a/x.frag/fs 10 2");

        assertThat(pairs(before, rows("a/x.frag@Q=0/fs 5 3", "a/x.frag@Q=1/fs 10 2")))
                .containsExactly("a/x.frag/fs > a/x.frag@Q=1/fs");
        assertThat(pairs(before, rows("a/x.frag@Q=0/fs 9 3", "a/x.frag@Q=1/fs 50 4")))
                .containsExactly("a/x.frag/fs > a/x.frag@Q=0/fs");
        assertThat(pairs(before, rows("a/x.frag@Q=A/fs 9 3", "a/x.frag@Q=B/fs 50 4")))
                .containsExactly("a/x.frag/fs > a/x.frag@Q=B/fs");
    }

    @Test
    void aSecondEntryPointLeavesTheFirstPairedAtItsStage() {
        assertThat(pairs(rows("a/l.hlsl/fs 10 2"), rows("a/l.hlsl#VSMain/vs 10 3", "a/l.hlsl#PSMain/fs 50 4")))
                .containsExactly("a/l.hlsl/fs > a/l.hlsl#PSMain/fs");
    }

    @Test
    void withoutTheFilesAMovedShaderIsKnownByItsCodeOrItsFilesName() {
        assertThat(pairs(
                        rows("a/x.frag/fs 10 2", "a/y.frag/fs 10 3", "a/removed.frag/fs 10 4"),
                        rows("b/renamed.frag/fs 10 2", "b/y.frag/fs 20 5", "b/added.frag/fs 10 6")))
                .containsExactly("a/x.frag/fs > b/renamed.frag/fs", "a/y.frag/fs > b/y.frag/fs");
    }

    @Test
    void aRenamedShaderThatBreaksIsNewlyFailing() {
        Diff diff = Diff.of(rows("a/x.frag@TAPS=4/fs 10 2"), rows("a/x.frag@TAPS=0/fs invalid empty array"));

        assertThat(diff.uncompared().counts()).isEqualTo("0 only before, 0 only after, 1 newly failing");
    }

    @Test
    void thousandsOfPermutationsKeepTheirPartnersUnderANewDefine() {
        String[] before = IntStream.range(0, 5000)
                .mapToObj(i -> "a/x.frag@N=%d/fs %d 2".formatted(i, i))
                .toArray(String[]::new);
        String[] after = IntStream.range(0, 5000)
                .mapToObj(i -> "a/x.frag@A=1,N=%d/fs %d 3".formatted(i, i))
                .toArray(String[]::new);

        Diff diff = Diff.of(rows(before), rows(after));

        assertThat(diff.compared()).isEqualTo(5001);
        assertThat(diff.changedStatistics()).isEmpty();
    }

    @Test
    void aGatedFigureThatIsMissingAfterFailsOnlyTheRulesThatWatchIt() {
        Run before = run("Instrs VGPRs", "a/x/fs 10 8", "a/y/fs 10 8");
        Run after = run("Instrs VGPRs", "a/x/fs 10 8", "a/y/fs - 8");

        assertThat(compare(before, after, "Instrs>1%").verdict().unmeasured())
                .containsExactly(new Unmeasured("a/y/fs", "has Instrs before and none after", true));
        assertThat(compare(before, after, "Instrs>1%").verdict().passed()).isFalse();
        assertThat(compare(before, after, "VGPRs>0", "shader=a/x/*:Instrs>0")
                        .verdict()
                        .passed())
                .isTrue();
    }
}
