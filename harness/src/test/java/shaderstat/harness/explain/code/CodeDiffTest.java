package shaderstat.harness.explain.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CodeDiffTest {
    private static List<String> changed(String before, String after) {
        return CodeDiff.of(before, after).stream()
                .filter(line -> line.startsWith("+") || line.startsWith("-"))
                .toList();
    }

    /** Each value is the sum of the two before it. */
    private static String chain(int first, int length) {
        StringBuilder text =
                new StringBuilder("%" + first + " = load input 0, 0\n%" + (first + 1) + " = fsin %" + first);
        for (int i = first + 2; i < first + length; i++) {
            text.append("\n%" + i + " = fadd %" + (i - 1) + ", %" + (i - 2));
        }
        return text + "\n";
    }

    @Test
    void aNewValueRenumbersAllOthersAndIsTheOnlyChange() {
        assertThat(changed(chain(0, 500), "%0 = elect\n" + chain(1, 500))).containsExactly("+%0 = elect");
    }

    @Test
    void nirsHashOfTheSourceIsNoChange() {
        assertThat(changed("source_blake3: {0x1, 0x2}\nname: a\n", "source_blake3: {0x3, 0x4}\nname: a\n"))
                .isEmpty();
    }

    @Test
    void anOperandThatComesFromElsewhereIsAChange() {
        String start = "%0 = load input 0, 0\n%1 = load input 0, 4\n";
        assertThat(changed(start + "%2 = fsin %0\n", start + "%2 = fsin %1\n"))
                .containsExactly("-%2 = fsin %0", "+%2 = fsin %1");
    }

    @Test
    void theUsersOfAnEditedLineAreUnchanged() {
        assertThat(changed(chain(0, 9), chain(0, 9).replace("input 0, 0", "input 0, 8")))
                .containsExactly("-%0 = load input 0, 0", "+%0 = load input 0, 8");
    }

    @Test
    void aValueThatExistsOnlyBeforeGetsAPrime() {
        assertThat(changed("%0 = elect\n%1 = inot %0\nterminate %1\n", "%0 = elect\nterminate %0\n"))
                .containsExactly("-%1' = inot %0", "-terminate %1'", "+terminate %0");
    }

    @Test
    void indentationIsNoChange() {
        assertThat(changed("loop {\n  barrier\n}\n", "barrier\n")).containsExactly("-loop {", "-}");
    }

    @Test
    void nirsBlocksAndValuesAndTheAssemblysRegistersAreNumbering() {
        assertThat(CodeDiff.of(
                        "block block_1:\nvec1 32 ssa_4 = fabs ssa_3\n", "block block_2:\nvec1 32 ssa_9 = fabs ssa_8\n"))
                .isEmpty();
        assertThat(changed(
                        "\tv_mov_b32 v1, s[2:3] ; 7e020202\n\ts_branch BB1\n\ts_nop 0\n",
                        "\tv_mov_b32 v7, s[4:5] ; 7e0e0204\n\ts_branch BB2\n\ts_nop 1\n"))
                .containsExactly("-\ts_nop 0", "+\ts_nop 1");
    }

    @Test
    void aBodyLinesUpWithItsFirstCopy() {
        String copies = "%0 = elect\nterminate %0\n%1 = elect\nterminate %1\n";
        assertThat(changed("%0 = elect\nterminate %0\n", copies)).containsExactly("+%1 = elect", "+terminate %1");
    }
}
