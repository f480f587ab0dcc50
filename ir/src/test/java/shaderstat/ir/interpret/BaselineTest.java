package shaderstat.ir.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.interpret.Baseline.Outcome;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.verify.Verifier;

class BaselineTest {
    private static Shader parse(String body) {
        Shader shader = IrParser.parse("shader fs\nvar $a = 32*2\n%x = load input 0, 0\n"
                + body.replace(" / ", "\n").replace("OUT", "store output 0, 0,"));
        Verifier.verify(shader);
        return shader;
    }

    private static Outcome compare(String before, String after) {
        return Baseline.of(parse(before), Set.of(Space.SHARED), 0).compare(parse(after));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    %y = imul %x, 2 / OUT %y                                     | %y = ishl %x, 1 / OUT %y
                    %c = ilt %x, 3 / %y = select %c, 7, undef / OUT %y           | OUT 7
                    %c = ilt %x, 3 / %y = load_var $a 5 / %z = select %c, %y, 1 / OUT %z | OUT 1
                    store_var $a 0, 1, 2 / store_var $a 2, 9 / %y = load_var $a 1 / OUT %y / terminate true | OUT 9 / terminate true
                    %y = fneg %x / %z = fneg %y / %i = iadd %z, %x / OUT %i      | %i = iadd %x, %x / OUT %i
                    %y = iadd -8, 16 / store shared 0, %y, %x                    | store shared 0, -8, %x base=16
                    demote true / OUT 1                                          | demote true / OUT 2
                    OUT 1 / OUT 2                                                | OUT 2
                    """)
    void aChangeThatNoValidShaderCanSeeIsAccepted(String before, String after) {
        assertThat(compare(before, after)).isEqualTo(new Outcome.Same());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    %y = idiv %x, 2 / OUT %y                                     | %y = ishr %x, 1 / OUT %y
                    %y = fmul %x, 0.0 / OUT %y                                   | OUT 0.0
                    %c = ieq %x, 123456 / %y = b2i %c / OUT %y                   | OUT 0
                    OUT 0                                                        | OUT undef
                    OUT 1 / store output 0, 4, 2                                 | OUT 1
                    OUT 1                                                        | OUT 1 / store output 0, 4, 2
                    %y = iadd -8, 16 / store global 0:64, %y, %x                 | store global 0:64, -8, %x base=16
                    %t = fetch line(coordinate) %x / %y = extract %t / OUT %y    | %t = fetch line(coordinate) 0 / %y = extract %t / OUT %y
                    %t = opaque "f" 1 / %u = opaque "g" 2                        | %u = opaque "g" 2 / %t = opaque "f" 1
                    OUT 1 / emit_vertex / OUT 2 / emit_vertex                    | emit_vertex / OUT 2 / emit_vertex
                    %c = flt %x, 0.5 / terminate %c                              | %c = flt 0.5, %x / terminate %c
                    %d = ddx %x / %c = flt %x, 0.5 / if %c { / OUT %d / }        | %c = flt %x, 0.5 / if %c { / %d = ddx %x / OUT %d / }
                    OUT 1                                                        | OUT 1 / loop { / }
                    """)
    void aChangeOfMeaningIsFound(String before, String after) {
        assertThat(compare(before, after)).isInstanceOf(Outcome.Different.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    OUT 1 / loop { / }              | ENDLESS
                    if undef:1 { / OUT 1 / }        | UNDEFINED_CONTROL
                    store shared 0, undef, 1        | UNDEFINED_CONTROL
                    OUT undef                       | NO_EFFECT
                    barrier / OUT undef             | NO_EFFECT
                    if false { / OUT 1 / }          | NO_EFFECT
                    """)
    void aShaderWithNothingToCompareIsNotCalledEqual(String body, Unjudged why) {
        assertThat(compare(body, body)).isEqualTo(new Outcome.Unknown(why));
    }

    @Test
    void aRaceThatAnUnusedSubgroupOperationDecidesIsNoMismatch() {
        String race = "store shared 0, 0, %x / %unused = elect / %y = load shared 0, 0 / OUT %y";
        assertThat(compare(race, race.replace("%unused = elect / ", ""))).isEqualTo(new Outcome.Unknown(Unjudged.RACE));
    }

    @Test
    void aBarrierLeavesNoRaceToExcuseAMismatch() {
        String before =
                "%e = elect / if %e { / store shared 0, 0, 1 / } / barrier / %unused = elect / %y = load shared 0, 0 / OUT %y";
        String after = before.replace("%unused = elect / ", "").replace("OUT %y", "OUT 2");
        assertThat(compare(before, after)).isInstanceOf(Outcome.Different.class);
    }

    @Test
    void aMismatchSaysWhoWroteWhat() {
        assertThat(compare("OUT 1", "OUT 2"))
                .isEqualTo(new Outcome.Different(
                        "invocation 0's store to output at byte 0 (line 4) was 0x1, and is now 0x2"));
    }
}
