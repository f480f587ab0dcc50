package shaderstat.ir;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The expected values are those of IEEE 754's binary16. */
class BitsTest {
    @Test
    void halvesHaveTheirStandardValues() {
        assertThat(Bits.toFloat(0x0001, 16)).isEqualTo(0x1p-24);
        assertThat(Bits.toFloat(0x0400, 16)).isEqualTo(0x1p-14);
        assertThat(Bits.toFloat(0xc000, 16)).isEqualTo(-2);
        assertThat(Bits.toFloat(0x7bff, 16)).isEqualTo(65504);
        assertThat(Bits.toFloat(0xfc00, 16)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(Bits.toFloat(0x7c01, 16)).isNaN();
    }

    @Test
    void roundingToAHalfGoesToTheNearestAndTiesToEven() {
        for (long half = 0; half < 0x7bff; half++) {
            double middle = (Bits.toFloat(half, 16) + Bits.toFloat(half + 1, 16)) / 2;
            long[] rounded = {
                Bits.ofFloat(Math.nextDown(middle), 16), Bits.ofFloat(middle, 16), Bits.ofFloat(Math.nextUp(middle), 16)
            };
            assertThat(rounded).isEqualTo(new long[] {half, half + (half & 1), half + 1});
        }
    }

    @Test
    void signExtensionCopiesTheTopBit() {
        assertThat(Bits.signExtend(1, 1)).isEqualTo(-1);
        assertThat(Bits.signExtend(0x7f, 8)).isEqualTo(127);
        assertThat(Bits.signExtend(0x8000, 16)).isEqualTo(-32768);
    }
}
