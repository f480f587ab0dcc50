package shaderstat.passes.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Construct;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.ir.text.IrParser;

class TripCountTest {
    private static final List<Op> COMPARISONS = List.of(Op.IEQ, Op.INE, Op.ILT, Op.IGE, Op.ULT, Op.UGE);
    private static final List<Op> UPDATES = List.of(Op.IADD, Op.IADD, Op.ISUB, Op.IMUL, Op.ISHL, Op.ISHR, Op.USHR);

    private final Shader shader = new Shader(ShaderInfo.of(Stage.CS));

    /** The loop runs while {@code %on}; {@code %u} is a uniform and {@code %x} an input. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|iadd %i, 1|%on = ilt %i, 16|16",
                "0|iadd %i, 3|%on = ige 9, %i|4",
                "0|iadd %i, 1|%on = ilt %next, 16|15",
                "5|iadd %i, 1|%on = ilt %i, 5|0",
                "0|iadd %i, 1|%on = ult %i, 4000000000|4000000000",
                "3|iadd %i, -1|%on = ult %i, 4|4",
                "2147483645|iadd %i, 1|%on = ilt 0, %i|3",
                "-2|iadd %i, 1|%on = ine %i, 2|4",
                "1|imul %i, 3|%on = ult %i, 100|5",
                "1|ishl %i, 1|%on = ine %i, 0|32",
                "128|ushr %i, 1|%on = ult 0, %i|8",
                "0.0|fadd %i, 0.25|%on = flt %i, 1.0|4",
                "0.0|fadd %i, 0.1|%on = fge 1.0, %i|10",
                "0|iadd %i, 1|%off = uge %i, 4;%on = inot.1 %off|4",
                "0|iadd %i, 1|%m = imin %x, 6;%on = ilt %i, %m|at most 6",
                "9|iadd %i, -1|%m = imax %x, 6;%on = ilt %m, %i|at most 3",
                "0|iadd %i, 1|%a = ult %i, 4;%b = ine %x, 0;%on = iand.1 %b, %a|at most 4",
                "%u|iadd %i, 2|%on = ult %i, 7|at most 4",
                "0|iadd %i, 2|%e = element private %i stride=1 extent=8;%on = ilt %i, %x|"
                        + "4, guessed from the length of an array",
                "0|iadd %i, 1|%m = imax %x, 6;%on = ilt %i, %m|unknown",
                "0|iadd %i, 1|%m = umin %x, 6;%on = ilt %i, %m|unknown",
                "0|iadd %i, 1|%a = ult %i, 4;%b = ine %x, 0;%on = ior.1 %b, %a|unknown",
                "%u|iadd %i, 1|%on = ilt %i, 7|unknown",
                "0|iadd %i, %u|%on = ilt %i, 7|unknown",
                "0|iadd %i, 1|%on = uge %i, 0|unknown",
                "0|iadd %i, 2|%on = ine %i, 7|unknown",
                "1.0|fmul %i, 2.0|%on = flt %i, 8.0|unknown",
                "0.0|fadd %i, 0.2|%on = fneu %i, 0.9|unknown",
            })
    void theCountFollowsFromStartStepAndTest(String start, String update, String test, String expected) {
        String text = "%u = load uniform 0, 0\n%x = load input 0, 0\nloop {\n%i = phi " + start + ", %next\n%next = "
                + update + "\n" + test.replace(';', '\n') + "\nif %on {\n} else {\nbreak\n}\n}\n";
        assertThat(analyse(text).count().describe()).isEqualTo(expected);
    }

    @Test
    void aCounterMayBeSteppedAlikeInBothArms() {
        String text = """
                %c = load.1 input 0, 0
                loop {
                  %i = phi 0, %next
                  %done = uge %i, 6
                  if %done {
                    break
                  }
                  if %c {
                    %a = iadd %i, 2
                  } else {
                    %b = iadd STEP, %i
                  }
                  %next = phi %a, %b
                }
                """;
        assertThat(analyse(text.replace("STEP", "2")).count().describe()).isEqualTo("3");
        assertThat(analyse(text.replace("STEP", "1")).variables()).isEmpty();
    }

    @Test
    void countsOfByteCountersAgreeWithRunningThem() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            int start = random.nextInt(256);
            int limit = random.nextInt(256);
            ExitTest test = randomTest(random, shader.constant(8, start));
            TripCount count = test.count(limit);
            assertThat(count.isExact() ? count.trips() : -1).as("%s", test).isEqualTo(run(test, start, limit));
        }
    }

    @Test
    void aBoundHoldsFromEveryStart() {
        Random random = new Random(2);
        int bounds = 0;
        for (int i = 0; i < 5_000; i++) {
            int limit = random.nextInt(256);
            ExitTest test = randomTest(random, shader.newInstr(Op.LOAD, 8, Origin.UNKNOWN));
            TripCount count = test.count(limit);
            for (int start = 0; start < 256 && count.isCertain(); start++) {
                assertThat(run(test, start, limit)).isBetween(0L, count.trips());
            }
            bounds += count.isCertain() ? 1 : 0;
        }
        assertThat(bounds).isGreaterThan(100);
    }

    private ExitTest randomTest(Random random, Instr start) {
        Instr phi = shader.newInstr(Op.PHI, 8, Origin.UNKNOWN, start, start);
        Instr step = shader.constant(8, random.nextBoolean() ? random.nextInt(7) - 3 : random.nextInt(256));
        InductionVariable variable =
                new InductionVariable(phi, phi, UPDATES.get(random.nextInt(UPDATES.size())), step, 0);
        Op comparison = COMPARISONS.get(random.nextInt(COMPARISONS.size()));
        return new ExitTest(variable, comparison, random.nextInt(2), random.nextBoolean(), random.nextBoolean());
    }

    /** A byte that has not left after 256 trips never will. */
    private static long run(ExitTest test, long start, long limit) {
        long value = start;
        for (int trip = 0; trip <= 256; trip++) {
            long next = test.variable()
                    .op()
                    .evaluate(8, 8, value, test.variable().step().imm(), 0);
            long[] operands = {limit, limit};
            operands[test.position()] = test.afterStep() ? next : value;
            if ((test.comparison().evaluate(1, 8, operands[0], operands[1], 0) == 1) == test.leaveWhen()) {
                return trip;
            }
            value = next;
        }
        return -1;
    }

    private static LoopAnalysis analyse(String text) {
        Construct loop = IrParser.parse(text).body().first().nextConstruct();
        return new LoopAnalysis((Loop) loop, false);
    }
}
