package shaderstat.passes.loop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Loop;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;
import shaderstat.passes.gpu.GpuModels;

class InstrCostTest {
    private static final String LOOP = """
            %x = load input 0, 0
            loop {
              %i = phi 0, %next
              %product = phi 1.0, %scaled
              %done = uge %i, 4
              if %done {
                break
              }
              %at = element private %i stride=4 extent=4
              %address = iadd %at, 16
              %v = load shared 0, %address
              %odd = iand %i, 1
              %isOdd = ine %odd, 0
              %picked = select %isOdd, %v, %x
              if %isOdd {
                %fused = fmul %picked, %x
                %sum = fadd %fused, %v
                store shared 0, 0, %sum
              }
              %scaled = fmul %product, %picked
              %next = iadd %i, 1
            }
            """;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "navi21|%a = iadd 1, 2;%b = fsin 1.0|2",
                "navi21|%a = flrp 1.0, 2.0, 0.5|3",
                "navi21|%a = fmul 2.0, 3.0;%b = fadd %a, %a|1",
                "navi21|%a = fmul 2.0, 3.0;%b = fadd %a, 1.0;%c = fneg %a;%d = fsat %c|4",
                "navi21|%a = fadd.64 1.0:64, 2.0:64;%b = iadd.64 1:64, 2:64|2",
                "navi21|%a = frcp.64 2.0:64|20",
                "navi21|%a = imul.64 2:64, 3:64|5",
                "navi21|%a = umod.64 2:64, 3:64|100",
                "mobile-like|%a = flt 1.0:64, 2.0:64|100",
                "navi21|%a = load shared 0, 0 @v;%b = load shared 0, 4 @v;%c = load shared 0, 8 @w|2",
                "navi21|%a = load shared 0, 0 @v;%b = fneg %a;%c = load shared 0, 4 @v|3",
            })
    void theTableIsNirs(String gpu, String code, long expected) {
        Shader shader = IrParser.parse(code.replace(';', '\n'));
        assertThat(InstrCost.of(shader, GpuModels.load(gpu))).isEqualTo(expected);
    }

    @Test
    void whatUnrollingFoldsIsFreeOnlyWhenCostedLate() {
        Shader shader = IrParser.parse(LOOP);
        Loop loop = (Loop) shader.body().first().nextConstruct();
        LoopProfile profile = new LoopProfile(
                shader, new LoopAnalysis(loop, false), GpuModels.load("navi21").lowering());

        // Eight ALU instructions and two accesses; the address is a deref.
        assertThat(profile.earlyCost()).isEqualTo(10);
        // The load, the sum, the store, and the product that a phi uses. The array forces unrolling in the second
        // block.
        assertThat(profile.delayedCost()).isEqualTo(4);
        assertThat(profile.everyIfFolds()).isTrue();
    }

    @Test
    void aFinishedShaderGetsNoUnrollingDiscount() {
        // The loop's ten, less the fused product, and the input.
        assertThat(InstrCost.of(IrParser.parse(LOOP), GpuModels.load("navi21"))).isEqualTo(10);
    }

    @Test
    void aProductThatIsSubtractedFusesToo() {
        String difference =
                "%x = load input 0, 0\n%p = fmul %x, %x\n%n = fneg %p\n%d = fadd %x, %n\nstore shared 0, 0, ";
        assertThat(InstrCost.of(IrParser.parse(difference + "%d"), GpuModels.load("navi21")))
                .isEqualTo(4);
        assertThat(InstrCost.of(IrParser.parse(difference + "%n"), GpuModels.load("navi21")))
                .isEqualTo(5);
    }

    @Test
    void statementsAreTopLevelRootsAndNodesAreAssignmentsAndExpressions() {
        Shader shader = IrParser.parse("""
                loop {
                  %x = phi 0.0, %nextX
                  %y = phi 0.0, %nextY
                  %done = flt %x, %y
                  if %done {
                    store shared 0, 0, %x
                    break
                  }
                  %sinX = fsin %x @sine
                  %sinY = fsin %y @sine
                  %nextX = fadd %x, %sinX @sum
                  %nextY = fadd %y, %sinY @sum
                }
                """);
        Loop loop = (Loop) shader.body().first().nextConstruct();
        assertThat(LoopSize.statements(shader, loop)).isEqualTo(2);
        // The test, the sine and the sum; the store, and the assignment of the sum.
        assertThat(LoopSize.nodes(shader, loop)).isEqualTo(3 + 2);
    }
}
