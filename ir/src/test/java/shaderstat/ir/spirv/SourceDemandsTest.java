package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.ir.spirv.Modules.module;
import static shaderstat.ir.spirv.Modules.read;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a module asks of floats and of the order of memory must reach the IR. */
class SourceDemandsTest {
    private static final String BUFFER = """
            Decorate %block 2; MemberDecorate %block 0 35 0; TypeStruct %block %u
            TypePointer %blockP 12 %block; TypePointer %wordP 12 %u; Variable %blockP %buffer 12; Constant %u %0 0
            """;
    private static final String WORD = "AccessChain %wordP %word %buffer %0\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Nop                                                      | ''
            ExecutionMode %main 4461 32                              | specials
            ExecutionMode %main 4461 16                              | ''
            ExecutionMode %main 4460 32; ExecutionMode %main 4463 32 | ftz rtz
            ExecutionMode %main 4459 32                              | denormals
            Decorate %r 42                                           | exact
            Decorate %r 40 0                                         | exact specials
            Decorate %r 40 7                                         | exact
            Decorate %r 40 0x70008                                   | specials
            Decorate %r 40 0x10                                      | ''
            ExecutionModeId %main 6028 %f %none                      | exact specials
            ExecutionModeId %main 6028 %f %all                       | ''
            ExecutionModeId %main 6028 %f %none; Decorate %r 40 0x7000f | ''
            """)
    void floatControlsBecomeFlags(String declaration, String flags) {
        String types = "TypeFloat %f 32; Constant %u %none 0; Constant %u %all 0x7000f\n";
        String ir = read(module(types + declaration, "Bitcast %f %y %x; FMul %f %r %y %y; Return"));
        assertThat(ir.lines()).contains(("%1 = fmul %0, %0 " + flags).strip());
    }

    @Test
    void aConversionRoundsAsItIsDecorated() {
        String types = "TypeFloat %f 32; TypeFloat %h 16; Decorate %r 39 1";
        assertThat(read(module(types, "Bitcast %f %y %x; FConvert %h %r %y; Return")))
                .contains("f2f.16 %0 rtz");
    }

    @Test
    void anAtomicReleasesBeforeItAndAcquiresAfterIt() {
        String ir = read(module("Constant %u %both 0x108", "AtomicIAdd %u %r %out %2 %both %x; Return"));
        assertThat(ir).containsSubsequence("memory_barrier", "atomic", "memory_barrier");
        assertThat(read(module("Constant %u %relaxed 0", "AtomicIAdd %u %r %out %2 %relaxed %x; Return")))
                .doesNotContain("memory_barrier");
    }

    @Test
    void aBufferThatIsOnlyReadCanStillChangeAtAnAcquire() {
        String load = WORD + "Load %u %r %word; Return";
        assertThat(read(module(BUFFER, load))).endsWith(" readonly\n");
        assertThat(read(module(BUFFER + "Constant %u %acquire 0x42", "MemoryBarrier %1 %acquire\n" + load)))
                .doesNotEndWith(" readonly\n");
    }

    @Test
    void aBufferThatIsNotWritableCanChangeThroughAnAliasOrAnotherInvocation() {
        String declared = BUFFER + "Decorate %buffer 24; Constant %u %acquire 0x42\n";
        String start = "MemoryBarrier %1 %acquire\n" + WORD;
        assertThat(read(module(declared, start + "Load %u %r %word; Return"))).endsWith(" readonly\n");
        assertThat(read(module(declared, start + "Load %u %r %word 0x20; Return")))
                .doesNotEndWith(" readonly\n");
        assertThat(read(module(declared + "Decorate %buffer 20", start + "Load %u %r %word; Return")))
                .doesNotEndWith(" readonly\n");
    }

    @Test
    void anAbortEndsTheInvocation() {
        assertThat(read(module("", "AbortKHR %u %x"))).containsSubsequence("AbortKHR", "terminate true");
    }

    @Test
    void aLargeStructureThatNeverChangesIsReadOnce() {
        String types = """
                Constant %u %n 300; Decorate %array 6 4; TypeArray %array %u %n; Decorate %block 2
                MemberDecorate %block 0 35 0; TypeStruct %block %array; TypePointer %blockP 2 %block
                Variable %blockP %uniform 2""";
        String ir = read(module(types, "Load %block %a %uniform; Load %block %b %uniform; Return"));
        assertThat(ir.lines().filter(line -> line.contains("load uniform"))).hasSize(300);
    }
}
