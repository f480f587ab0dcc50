package shaderstat.ir.verify;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Loop;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;

class VerifierTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    if true { / %a = iadd 1, 2 / } / %b = iadd %a, 1                  | operand 0 is not in scope
                    if true { / %a = iadd 1, 2 / } / %b = phi 0, %a                   | operand 1 is not in scope where
                    loop { / %a = iadd 1, 2 / } continue { / %b = iadd %a, 1 / }      | operand 0 is not in scope
                    loop { / %a = phi %b, %b / %b = iadd %a, 1 / }                    | operand 0 is not in scope where
                    loop { / if true { / break / } / %a = iadd 1, 2 / } / %b = phi %a | operand 0 is not in scope where
                    if true { / } / %a = phi 1, 2, 3                                  | its block has 2 edges
                    if true { / } / %a = phi 1                                        | no operand for edge 1
                    if true { / } / %a = phi 1, 2:64                                  | operand 1 has another size
                    if true { / } / %a = iadd 1, 2 / %b = phi 1, 2                    | follows an instruction that is no phi
                    %a = phi                                                          | no edges meet
                    if 1 { / }                                                        | is no boolean
                    %a = iadd 1                                                       | its opcode takes 2
                    %a = iadd 1, 2:16                                                 | operand 1 cannot have 16 bits
                    %a = ishl.64 1:64, 2:64                                           | operand 1 cannot have 64 bits
                    %a = fadd.8 1:8, 2:8                                              | its result cannot have 8 bits
                    %a = pack 1, 2                                                    | not twice
                    %a = extract 1                                                    | no such result
                    %a = fetch line(image) 0 / %b = iadd %a, 1                        | operand 0 is no value
                    %a = fetch line(image) 0, 0                                       | roles differ in number
                    store uniform 0, 0, 1                                             | read-only
                    %a = reduce 1 op=ineg                                             | cannot combine with ineg
                    var $v = 32 1 / store_var $v 0, 1, 2                              | slot 1 does not have 32 bits
                    """)
    void aBrokenRuleIsNamed(String lines, String cause) {
        assertRejected(parse(lines), cause);
    }

    @Test
    void aRemovedValueMayNotBeUsed() {
        Shader shader = parse("%a = iadd 1, 2 / %b = iadd %a, 1");
        shader.body().first().first().remove();
        assertRejected(shader, "'%0 = iadd %?, 1': operand 0 is not in scope");
    }

    @Test
    void aConstantOfAnotherShaderMayNotBeUsed() {
        Shader shader = parse("%a = iadd 1, 2");
        shader.body().first().first().setArg(0, parse("").constant(32, 1));
        assertRejected(shader, "operand 0 is not in scope");
    }

    @Test
    void aLoopMayNotListAJumpThatWasDropped() {
        Shader shader = parse("loop { / if true { / break / } / }");
        Region body = ((Loop) shader.body().first().nextConstruct()).body();
        body.truncate(body.first());
        assertRejected(shader, "lists a jump that is not in it");
    }

    @Test
    void aJumpMayNotLeaveTwoLoops() {
        Shader shader = parse("loop { / loop { / } / }");
        Loop outer = (Loop) shader.body().first().nextConstruct();
        ((Loop) outer.header().nextConstruct()).header().addJump(outer.breaks(), shader);
        assertRejected(shader, "does not go to the innermost loop");
    }

    private static Shader parse(String lines) {
        return IrParser.parse(lines.replace(" / ", "\n"));
    }

    private static void assertRejected(Shader shader, String cause) {
        assertThatThrownBy(() -> Verifier.verify(shader))
                .isInstanceOf(InvalidIrException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aContinueInTheContinueConstructIsNamed() {
        Shader shader = parse("loop { / } continue { / }");
        Loop loop = (Loop) shader.body().first().nextConstruct();
        loop.latch().last().addJump(loop.continues(), shader);

        assertThatThrownBy(() -> Verifier.verify(shader)).hasMessageContaining("a continue construct has a continue");
    }
}
