package shaderstat.passes.range;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Bits;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;

class FloatRangesTest {
    private static final List<Op> OPS = List.of(
            Op.FADD,
            Op.FMUL,
            Op.FFMA,
            Op.FNEG,
            Op.FABS,
            Op.FSAT,
            Op.FSIGN,
            Op.FMIN,
            Op.FMAX,
            Op.FFLOOR,
            Op.FCEIL,
            Op.FTRUNC,
            Op.FROUND_EVEN,
            Op.FFRACT,
            Op.FRCP,
            Op.FRSQ,
            Op.FSQRT,
            Op.FEXP2,
            Op.FSIN,
            Op.FCOS);

    @Test
    void everyFiniteValueOfARandomExpressionLiesInItsRange() {
        Random random = new Random(1);
        int bounded = 0;
        for (int trial = 0; trial < 2000; trial++) {
            Shader shader = new Shader(ShaderInfo.of(Stage.CS));
            Builder builder = new Builder(shader);
            FloatRanges ranges = new FloatRanges();
            Instr constant = shader.floatConstant(32, random.nextInt(-20, 21) / 10.0);
            List<Instr> values = new ArrayList<>(List.of(builder.emit(Op.LOAD, 32), constant));
            List<Long> raw = new ArrayList<>(List.of(Bits.ofFloat(4 * random.nextGaussian(), 32), constant.imm()));
            while (values.size() < 12) {
                Op op = OPS.get(random.nextInt(OPS.size()));
                int[] picked = random.ints(3, 0, values.size()).toArray();
                Instr[] args = new Instr[op.signature().arity()];
                Arrays.setAll(args, i -> values.get(picked[i]));
                Instr value = builder.alu(op, args);
                long bits = value.evaluate(raw.get(picked[0]), raw.get(picked[1]), raw.get(picked[2]));
                double number = Bits.toFloat(bits, 32);
                if (Double.isFinite(number)) {
                    FloatRanges.Range range = ranges.of(value);
                    assertThat(number >= range.least() && number <= range.most())
                            .as("%s is %s, in %s", op, number, range)
                            .isTrue();
                    assertThat(!range.whole() || number == Math.rint(number)).isTrue();
                    bounded += Double.isFinite(range.least()) ? 1 : 0;
                    values.add(value);
                    raw.add(bits);
                }
            }
        }
        assertThat(bounded).isGreaterThan(10_000);
    }
}
