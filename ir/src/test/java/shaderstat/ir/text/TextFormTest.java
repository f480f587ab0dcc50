package shaderstat.ir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.verify.Verifier;

class TextFormTest {
    private static final String EVERY_FORM = """
            shader mesh size=8,2,1 shared=64 vertices=3 subgroup=32
            var $0 = 32*4 1
            %0 = load input(builtin=29) 0, 0 readonly
            %1 = descriptor buffer(set=0 binding=1) 0 nonuniform
            %2 = load input(flat patch) 0, 16 base=4
            loop dont_unroll partial {
              %3 = phi 0, %8
              %4 = uge %3, %0
              if %4 dont_flatten {
                break
              }
              %5 = load_var.1 $0 0 slot=4
              if %5 {
                continue
              } else {
                store_var $0 %3, 1.5 extent=4
              }
              %6 = phi _, %3
            } continue {
              %7 = phi %3, %6
              %8 = iadd %7, 1 nuw
            }
            %9 = phi %3
            %10 = element shared %9 stride=4 extent=16
            %11 = atomic shared 0, %10, -1 op=umax base=8 volatile
            %12 = sample plane(arrayed image sampler coordinate*3 lod) %1, %1, %2, 0.5, 0, undef
            %13 = extract.16 %12 index=2
            %14 = fmul.16 %13, 0.1:16 exact
            %15 = fadd %2, 0x7f800000
            %16 = fmul.64 1E-300:64, -0.0:64
            %17 = iand %0, 0xff00ff00
            %18 = opaque "OpReportIntersectionKHR" %15, true
            barrier imm=1
            """;

    @Test
    void everyFormPrintsAsItWasWritten() {
        Shader shader = IrParser.parse(EVERY_FORM);
        Verifier.verify(shader);
        assertThat(IrPrinter.print(shader)).isEqualTo(EVERY_FORM);
    }

    @Test
    void instructionsWithOneMarkShareAnOrigin() {
        Instr first = IrParser.parse("iadd 1, 2 @a:65\niadd 3, 4 @a:65\niadd 5, 6")
                .body()
                .first()
                .first();
        assertThat(first.origin().opcode()).isEqualTo(65);
        assertThat(first.next().origin())
                .isSameAs(first.origin())
                .isNotSameAs(first.next().next().origin());
    }

    @Test
    void theTextOfDeepNestingGrowsInStepWithIt() {
        String text = IrPrinter.print(IrParser.parse("if true {\n".repeat(500) + "}\n".repeat(500)));
        assertThat(text.lines()).hasSize(1000).allMatch(line -> line.length() < 150);
    }

    @Test
    void phiOperandsFollowTheOrderOfTheJumpsInTheText() {
        String text = "loop {\n  if true {\n    break\n  }\n  break\n}\n%0 = phi 1, 2\n";
        Shader shader = IrParser.parse(text);
        Loop loop = (Loop) shader.body().first().nextConstruct();
        Block firstJump = loop.breaks().jump(0);
        firstJump.removeJump();
        firstJump.addJump(loop.breaks(), shader);
        Instr phi = loop.after().first();
        phi.setArg(1, shader.constant(32, 1));

        assertThat(phi.arg(0).imm()).isEqualTo(2);
        assertThat(IrPrinter.print(shader)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "%a = iadd %b, 1|%b is not defined",
                "%a = add 1, 1|there is no opcode 'add'",
                "%a = iadd.7 1, 1|expected a size of 1, 8, 16, 32 or 64 bits, not '7'",
                "%a = load nowhere 0, 0|expected a space, not 'nowhere'",
                "break|a jump stands outside any loop",
                "loop {|its brace is never closed",
                "}|there is no brace to close",
            })
    void aMistakeIsNamedWithItsLine(String line, String cause) {
        assertThatThrownBy(() -> IrParser.parse("; a comment\n" + line))
                .isInstanceOf(ShaderException.class)
                .hasMessage("line 2: " + cause);
    }

    @Test
    void aContinueInTheContinueConstructIsRefused() {
        assertThatThrownBy(() -> IrParser.parse("loop {\ncontinue\n} continue {\n%j = phi\ncontinue\n}"))
                .hasMessage("line 5: a continue stands in its own continue construct");
    }
}
