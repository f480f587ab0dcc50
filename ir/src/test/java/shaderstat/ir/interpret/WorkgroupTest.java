package shaderstat.ir.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.verify.Verifier;

class WorkgroupTest {
    private static final Resource OUT = new Resource(Space.BUFFER, 0, 0, Resource.NONE, 0);

    /** What each of eight invocations, in two subgroups, has as {@code %r}. */
    private static String results(String body) {
        Shader shader = IrParser.parse(
                "shader cs size=4,2,1 subgroup=4\n%lane = load input(builtin=29) 0, 0\n%at = ishl %lane, 2\n"
                        + body.replace(" / ", "\n")
                        + "\n%out = descriptor buffer(set=0 binding=0) 0\nstore buffer(set=0 binding=0) %out, %at, %r");
        Verifier.verify(shader);
        Memory memory = Workgroup.run(shader, new Inputs(0, ValueRange.SMALL, false), Set.of(), 10_000, false);
        return String.join(
                " ",
                IntStream.range(0, 8)
                        .mapToObj(lane -> "" + memory.word(OUT, 4L * lane))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    %r = load input(builtin=27) 0, 4                                                | 0 0 0 0 1 1 1 1
                    %r = load input(builtin=4420) 0, 0                                              | 0 1 3 7 0 1 3 7
                    %r = reduce %lane op=iadd                                                       | 6 6 6 6 22 22 22 22
                    %r = reduce %lane op=umax imm=2                                                 | 1 1 3 3 5 5 7 7
                    %r = inclusive_scan %lane op=iadd                                               | 0 1 3 6 4 9 15 22
                    %r = exclusive_scan %lane op=umin                                               | -1 0 0 0 -1 4 4 4
                    %r = shuffle %lane, 2                                                           | 2 2 2 2 6 6 6 6
                    %c = ult %lane, 6 / %b = ballot.64 %c / %r = u2u %b                             | 15 15 15 15 3 3 3 3
                    %c = ult %lane, 6 / %b = vote_all %c / %r = b2i %b                              | 1 1 1 1 0 0 0 0
                    %c = uge %lane, 2 / if %c { / %f = read_first %lane / } / %r = phi %f, -1       | -1 -1 2 2 4 4 4 4
                    %s = imul %lane, %lane / %f = u2f %s / %d = ddx %f imm=1 / %r = f2i %d          | 1 1 5 5 9 9 13 13
                    %s = imul %lane, %lane / %f = u2f %s / %d = ddy %f / %r = f2i %d                | 4 4 4 4 20 20 20 20
                    store shared 0, %at, %lane / barrier / %o = isub 28, %at / %r = load shared 0, %o | 7 6 5 4 3 2 1 0
                    store shared 0, 0, 5 / barrier / %r = atomic shared 0, 0, 2 op=iadd             | 5 7 9 11 13 15 17 19
                    store shared 0, 0, 0:64 / store shared 0, 3, 0x201:16 / %r = load shared 0, 4   | 2 2 2 2 2 2 2 2
                    """)
    void invocationsWorkTogetherAsVulkanSays(String body, String expected) {
        assertThat(results(body)).isEqualTo(expected);
    }

    @Test
    void phisAreSetAllAtOnce() {
        assertThat(results("""
                        loop {
                          %a = phi 1, %b
                          %b = phi 2, %a
                          %i = phi 0, %next
                          %done = ieq %i, %lane
                          if %done {
                            break
                          }
                          %next = iadd %i, 1
                        }
                        %r = phi %a
                        """)).isEqualTo("1 2 1 2 1 2 1 2");
    }

    @Test
    void anInvocationThatContinuesWaitsForTheRestOfItsIteration() {
        // In iteration i, the invocations other than i count each other.
        assertThat(results("""
                        loop {
                          %i = phi 0, %next
                          %sum = phi 0, %total
                          %skips = ieq %i, %lane
                          if %skips {
                            continue
                          }
                          %count = reduce 1 op=iadd
                          %more = iadd %sum, %count
                        } continue {
                          %total = phi %sum, %more
                          %j = phi %i, %i
                          %next = iadd %j, 1
                          %done = ieq %next, 2
                          if %done {
                            break
                          }
                        }
                        %r = phi %total
                        """)).isEqualTo("3 3 6 6 8 8 8 8");
    }
}
