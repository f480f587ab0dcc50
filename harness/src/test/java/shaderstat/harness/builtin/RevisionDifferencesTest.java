package shaderstat.harness.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.RevisionReader;
import shaderstat.stats.toml.TomlTable;

class RevisionDifferencesTest {
    private static Revision parse(String text) {
        return RevisionReader.read("r", TomlTable.parse("r", text));
    }

    /** Also checks that no difference gives the first list, all give the second, and every set gives a valid one. */
    private static List<String> between(String before, String after) {
        Revision from = parse("passes = [" + before + "]");
        Revision to = parse("passes = [" + after + "]");
        var differences = RevisionDifferences.between(BuiltinSetup.of("navi21", from), to);
        assertThat(differences.apply(new BitSet()).steps()).isEqualTo(from.steps());
        assertThat(differences.apply(BitSet.valueOf(new long[] {-1})).steps()).isEqualTo(to.steps());
        for (long set = 0; set < 1 << differences.count(); set++) {
            Revision mixed = differences.apply(BitSet.valueOf(new long[] {set}));
            assertThat(parse(mixed.toToml()).steps()).isEqualTo(mixed.steps());
        }
        return IntStream.range(0, differences.count())
                .mapToObj(differences::describe)
                .toList();
    }

    @Test
    void aMovedPassIsOneDifference() {
        assertThat(between("'cse', 'unroll', 'dead-code', 'simplify'", "'unroll', 'dead-code', 'cse', 'algebraic'"))
                .containsExactlyInAnyOrder("move cse", "remove simplify", "add algebraic");
    }

    @Test
    void aPassThatRunsTwiceIsNamedByItsUse() {
        assertThat(between("'cse', 'unroll', 'cse'", "'cse', 'unroll'")).containsExactly("remove cse (use 2)");
    }

    @Test
    void bracketsComeAndGoTogether() {
        assertThat(between("'cse', 'unroll', 'dead-code'", "{ fixed-point = ['cse', 'unroll'] }"))
                .containsExactlyInAnyOrder("regroup the fixed points", "remove dead-code");
    }

    @Test
    void aChangedCapIsItsOwnDifference() {
        assertThat(between("{ fixed-point = ['cse'], max-rounds = 9 }", "{ fixed-point = ['cse'], max-rounds = 1 }"))
                .containsExactly("max-rounds: 9 -> 1");
    }
}
