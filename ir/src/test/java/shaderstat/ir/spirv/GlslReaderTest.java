package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.text.IrParser;

/** Each GLSL.std.450 instruction on constants, beside the value that its formula in the specification gives. */
class GlslReaderTest {
    private static final String TYPES = """
            ExtInstImport %glsl 'GLSL.std.450'; TypeFloat %f1 32
            TypeVector %f2 %f1 2; TypeVector %f3 %f1 3; TypeVector %f4 %f1 4
            """;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            RoundEven   |  2 | 2.5                  | 2
            Trunc       |  3 | -1.75                | -1
            FAbs        |  4 | -3                   | 3
            FSign       |  6 | -0.25                | -1
            Floor       |  8 | -1.25                | -2
            Ceil        |  9 | 1.25                 | 2
            Fract       | 10 | -1.25                | 0.75
            Radians     | 11 | 180                  | 3.141593
            Degrees     | 12 | 1                    | 57.29578
            Tan         | 15 | 1                    | 1.557408
            Asin        | 16 | 0.5 -0.9             | 0.523599 -1.119770
            Acos        | 17 | 0.5 -1               | 1.047198 3.141593
            Atan        | 18 | 1 -3                 | 0.785398 -1.249046
            Sinh        | 19 | 1                    | 1.175201
            Cosh        | 20 | 1                    | 1.543081
            Tanh        | 21 | 1 -100               | 0.761594 -1
            Asinh       | 22 | -1                   | -0.881374
            Acosh       | 23 | 2                    | 1.316958
            Atanh       | 24 | 0.5                  | 0.549306
            Atan2       | 25 | 1 -1; -1 2           | 2.356194 -0.463648
            Pow         | 26 | 2; 10                | 1024
            Exp         | 27 | 1                    | 2.718282
            Log         | 28 | 10                   | 2.302585
            InverseSqrt | 32 | 16                   | 0.25
            FClamp      | 43 | 5 -5; 0 0; 2 2       | 2 0
            FMix        | 46 | 10; 20; 0.25         | 12.5
            Step        | 48 | 1 1 1; 0.5 1 2       | 0 1 1
            SmoothStep  | 49 | 0; 4; 1              | 0.15625
            Fma         | 50 | 2; 3; 4              | 10
            Length      | 66 | 3 4                  | 5
            Distance    | 67 | 1 1; 4 5             | 5
            Cross       | 68 | 1 2 3; 4 5 6         | -3 6 -3
            Normalize   | 69 | 3 4                  | 0.6 0.8
            FaceForward | 70 | 1 2; 1 0; 1 0        | -1 -2
            Reflect     | 71 | 1 -1; 0 1            | 1 1
            Refract     | 72 | 0.6 -0.8; 0 1; 0.5   | 0.3 -0.953939
            """)
    void givesTheValueOfItsFormula(String name, int number, String operands, String result) {
        StringBuilder constants = new StringBuilder();
        StringBuilder ids = new StringBuilder();
        for (String operand : operands.split(";", -1)) {
            String id = "%c" + ids.length();
            constants.append(constant(id, numbers(operand)));
            ids.append(' ').append(id);
        }
        double[] expected = numbers(result);
        String type = "%f" + expected.length;
        String declarations = TYPES + constants + "TypePointer %p 4 " + type + "; Variable %p %to 4";
        String body = "ExtInst " + type + " %r %glsl " + number + ids + "; Store %to %r; Return";

        assertThat(stored(declarations, body).stream()
                        .mapToDouble(Float::intBitsToFloat)
                        .toArray())
                .containsExactly(expected, within(5e-4));
    }

    @Test
    void packsTheFirstComponentIntoTheLowBits() {
        String declarations = TYPES + constant("%four", 0, 1, -1, 0.2) + constant("%two", 1, -2);
        assertThat(stored(declarations, """
                        ExtInst %u %snorm %glsl 54 %four; Store %out %snorm
                        ExtInst %u %unorm %glsl 55 %four; Store %out %unorm
                        ExtInst %u %half %glsl 58 %two; Store %out %half; Return""")).containsExactly(0x19817f00, 0x3300ff00, 0xc0003c00);
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static String constant(String id, double... values) {
        StringBuilder text = new StringBuilder();
        StringBuilder parts = new StringBuilder();
        for (int i = 0; i < values.length; i++) {
            String part = values.length == 1 ? id : id + "." + i;
            text.append("Constant %f1 " + part + " " + Float.floatToIntBits((float) values[i]) + "\n");
            parts.append(' ').append(part);
        }
        return text + (values.length == 1 ? "" : "ConstantComposite %f" + values.length + " " + id + parts + "\n");
    }

    private static List<Integer> stored(String declarations, String body) {
        List<Integer> words = new ArrayList<>();
        String ir = Modules.read(Modules.module(declarations, body));
        for (Instr at = IrParser.parse(ir).body().first().first(); at != null; at = at.next()) {
            if (at.op() == Op.STORE) {
                words.add((int) evaluate(at.arg(2)));
            }
        }
        return words;
    }

    private static long evaluate(Instr value) {
        if (value.isConstant()) {
            return value.imm();
        }
        long[] args = new long[3];
        Arrays.setAll(args, i -> i < value.argCount() ? evaluate(value.arg(i)) : 0);
        return value.op().evaluate(value.bits(), value.arg(0).bits(), args[0], args[1], args[2]);
    }
}
