package shaderstat.harness.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class SetSearchTest {
    @Test
    void amongTooManySetsTheSearchSettlesForOneThatCannotShrink() {
        BitSet needed = BitSet.valueOf(new long[] {0b1000_0100_0010_0001});
        SetSearch.Found found =
                SetSearch.smallest(30, sets -> {}, set -> needed.stream().allMatch(set::get));
        assertThat(found).isEqualTo(new SetSearch.Found(List.of(needed), false));
    }
}
