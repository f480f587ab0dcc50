package shaderstat.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.text.IrParser;

/** The expected values follow from the SPIR-V and GLSL.std.450 specifications and from IEEE 754. */
class OpTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    iadd -1, 2                         | 1
                    iadd.8 200:8, 100:8                | 44:8
                    isub 0, 1                          | 0xffffffff
                    imul 0x10001, 0x10001              | 0x20001
                    iabs 0x80000000                    | 0x80000000
                    isign.16 -5:16                     | -1:16
                    idiv -7, 2                         | -3
                    udiv -7, 2                         | 0x7ffffffc
                    irem -7, 2                         | -1
                    irem 7, -2                         | 1
                    imod -7, 2                         | 1
                    imod 7, -2                         | -1
                    umod.64 -1:64, 10:64               | 5:64
                    imin -1, 1                         | -1
                    umin -1, 1                         | 1
                    umax.64 -1:64, 1:64                | -1:64
                    inot.1 true                        | false
                    ishl 3, 31                         | 0x80000000
                    ishr -8, 1                         | -4
                    ushr -8, 1                         | 0x7ffffffc
                    ishr.16 0x8000:16, 15              | -1:16
                    bit_count -1:64                    | 64
                    bit_reverse 0x12345678             | 0x1e6a2c48
                    find_lsb 0                         | -1
                    find_lsb 0x50                      | 4
                    ufind_msb -1                       | 31
                    ifind_msb -1                       | -1
                    ifind_msb -5                       | 2
                    ubfe 0xabcd, 4, 8                  | 0xbc
                    ubfe 0xabcd, 0, 32                 | 0xabcd
                    ibfe 0xabcd, 4, 8                  | -68
                    ibfe -1, 4, 0                      | 0
                    bfm 4, 8                           | 0xf00
                    bit_select 0xff00, 0x1234, 0x5678  | 0x1278
                    select.64 false, 1:64, -2:64       | -2:64
                    ilt -1, 0                          | true
                    ult -1, 0                          | false
                    feq 0.0, -0.0                      | true
                    fneu 0x7fc00000, 0x7fc00000        | true
                    fge 0x7fc00000, 0.0                | false
                    fadd 16777216.0, 1.0               | 16777216.0
                    fadd.16 2048.0:16, 3.0:16          | 2052.0:16
                    ffma 4097.0, 4097.0, -16785408.0   | 1.0
                    flrp 2.0, 6.0, 0.25                | 3.0
                    fneg 0.0                           | -0.0
                    fsat 0x7fc00000                    | 0.0
                    fsat 1.5                           | 1.0
                    fsign -0.25                        | -1.0
                    fmin 0x7fc00000, 2.0               | 2.0
                    fmax 2.0, 0x7fc00000               | 2.0
                    ftrunc -0.5                        | -0.0
                    fround_even 2.5                    | 2.0
                    ffract -0.25                       | 0.75
                    ldexp.64 3.0:64, -2                | 0.75:64
                    frexp_sig -12.0                    | -0.75
                    frexp_exp -12.0                    | 4
                    frexp_exp 1:64                     | -1073
                    frcp -0.0                          | 0xff800000
                    frsq 0.25                          | 2.0
                    fexp2 -3.0                         | 0.125
                    flog2 1024.0                       | 10.0
                    flog2 0.0                          | 0xff800000
                    i2f -1:8                           | -1.0
                    u2f -1                             | 4294967296.0
                    i2f 0x4000004000000001:64          | 0x5e800001
                    u2f.64 -1:64                       | 18446744073709551616.0:64
                    f2i -2.9                           | -2
                    f2u.64 1E19:64                     | 0x8ac7230489e80000:64
                    f2f.16 65519.0                     | 0x7bff:16
                    f2f.16 65520.0                     | 0x7c00:16
                    i2i.64 -2:16                       | -2:64
                    u2u.64 -2:16                       | 0xfffe:64
                    b2f.16 true                        | 0x3c00:16
                    pack.64 -1, 1                      | 0x1ffffffff:64
                    unpack_high.16 0x12345678          | 0x1234:16
                    """)
    void anOperationGivesWhatItsSpecificationSays(String operation, String result) {
        Instr instr =
                IrParser.parse(operation + "\nineg " + result).body().first().first();
        long[] args = new long[3];
        for (int i = 0; i < instr.argCount(); i++) {
            args[i] = instr.arg(i).imm();
        }
        assertThat(instr.op().evaluate(instr.bits(), instr.arg(0).bits(), args[0], args[1], args[2]))
                .isEqualTo(instr.next().arg(0).imm());
    }

    @Test
    void highProductsAgreeWithUnboundedIntegers() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            int bits = 8 << (i % 4);
            long a = random.nextLong() & Bits.mask(bits);
            long b = random.nextLong() & Bits.mask(bits);
            BigInteger unsigned =
                    new BigInteger(Long.toUnsignedString(a)).multiply(new BigInteger(Long.toUnsignedString(b)));
            BigInteger signed =
                    BigInteger.valueOf(Bits.signExtend(a, bits)).multiply(BigInteger.valueOf(Bits.signExtend(b, bits)));
            assertThat(Op.UMUL_HIGH.evaluate(bits, bits, a, b, 0))
                    .isEqualTo(unsigned.shiftRight(bits).longValue());
            assertThat(Op.IMUL_HIGH.evaluate(bits, bits, a, b, 0))
                    .isEqualTo(signed.shiftRight(bits).longValue() & Bits.mask(bits));
        }
    }

    @Test
    void operationsThatClaimToCommuteDoSo() {
        long[] edges = {0, 1, 0x80000000L, 0xffffffffL, 0x7fc00000, 0x7f800000, 0x3fc00000, 0xbf800000L};
        for (Op op : Op.values()) {
            for (int i = 0; i < edges.length * edges.length * edges.length; i++) {
                long a = edges[i % 8];
                long b = edges[i / 8 % 8];
                long c = edges[i / 64];
                if (op.isCommutative()) {
                    assertThat(op.evaluate(32, 32, a, b, c)).as(op.label()).isEqualTo(op.evaluate(32, 32, b, a, c));
                }
            }
        }
    }
}
