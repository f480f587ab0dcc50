package shaderstat.passes.range;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;

class UpperBoundsTest {
    private static final List<Op> OPS = List.of(
            Op.IADD,
            Op.IMUL,
            Op.IAND,
            Op.IOR,
            Op.IXOR,
            Op.UMIN,
            Op.UMAX,
            Op.IMIN,
            Op.IMAX,
            Op.ISHL,
            Op.ISHR,
            Op.USHR,
            Op.UDIV,
            Op.UMOD,
            Op.UBFE,
            Op.BIT_COUNT,
            Op.ISUB);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "%v = load input(builtin=27) 0, 4|3",
                "%v = load input(builtin=29) 0, 0|63",
                "%a = umod %x, 10;%v = imul %a, 12|108",
                "%a = ushr %x, 24;%v = ior %a, 256|511",
                "%a = imax %x, 0;%v = umin %a, 9|9",
                "%v = imin %x, 9|4294967295",
                "%a = iand %x, 0xffff;%v = ishl %a, 17|4294967295",
            })
    void boundsFollowFromArithmetic(String code, long expected) {
        Shader shader = IrParser.parse("shader cs size=16,4,1\n%x = load input 0, 0\n" + code.replace(';', '\n'));
        assertThat(new UpperBounds(shader).of(shader.body().last().last())).isEqualTo(expected);
    }

    @Test
    void noValueOfARandomExpressionPassesItsBound() {
        Random random = new Random(3);
        for (int round = 0; round < 3_000; round++) {
            Shader shader = IrParser.parse("%x = load input 0, 0");
            Builder builder = new Builder(shader);
            List<Instr> values = new ArrayList<>(List.of(shader.body().first().first()));
            List<Long> actual = new ArrayList<>(List.of(anyMagnitude(random)));
            for (int i = 0; i < 3; i++) {
                actual.add(anyMagnitude(random));
                values.add(builder.int32(actual.get(i + 1)));
            }
            for (int i = 0; i < 8; i++) {
                Op op = OPS.get(random.nextInt(OPS.size()));
                Instr[] args = new Instr[op.signature().arity()];
                long[] raw = new long[3];
                for (int arg = 0; arg < args.length; arg++) {
                    int pick = random.nextInt(values.size());
                    args[arg] = values.get(pick);
                    raw[arg] = actual.get(pick);
                }
                Instr value = builder.alu(op, args);
                long result = op.evaluate(32, 32, raw[0], raw[1], raw[2]);
                assertThat(result).as("%s", op).isLessThanOrEqualTo(new UpperBounds(shader).of(value));
                values.add(value);
                actual.add(result);
            }
        }
    }

    private static long anyMagnitude(Random random) {
        return Integer.toUnsignedLong(random.nextInt() >> random.nextInt(32));
    }
}
