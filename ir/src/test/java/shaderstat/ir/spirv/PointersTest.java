package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.ir.spirv.Modules.ir;
import static shaderstat.ir.spirv.Modules.module;
import static shaderstat.ir.spirv.Modules.read;
import static shaderstat.ir.spirv.Modules.refusal;

import org.junit.jupiter.api.Test;

class PointersTest {
    /** Two storage buffers, each an array of words 16 bytes apart that starts at byte 8. */
    private static final String BUFFERS = """
            TypeRuntimeArray %words %u; Decorate %words 6 16; TypeStruct %block %words; MemberDecorate %block 0 35 8
            TypePointer %toBlock 12 %block; TypePointer %toWord 12 %u; Decorate %toWord 6 16; Constant %u %0 0
            Variable %toBlock %a 12; Decorate %a 33 1; Variable %toBlock %b 12; Decorate %b 33 2
            TypeUntypedPointerKHR %untyped 12
            """;

    private static final String A = "descriptor buffer(set=0, binding=1) 0\n";

    @Test
    void aSelectOfBufferPointersPicksTheDescriptorAndTheOffset() {
        assertThat(read(module(BUFFERS, """
                        AccessChain %toWord %p %a %0 %1; AccessChain %toWord %q %b %0 %2; IEqual %bool %c %x %1
                        Select %toWord %r %c %p %q; Load %u %v %r; Store %out %v; Return"""))).isEqualTo(ir("%c = ieq %x, 1\n%a = " + A + """
                        %b = descriptor buffer(set=0, binding=2) 0
                        %buffer = select %c, %a, %b
                        %offset = select %c, 24, 40
                        %v = load buffer %buffer, %offset readonly
                        store shared 0, 0, %v"""));
    }

    @Test
    void aPointerThatALoopStepsIsAPhiOfOffsets() {
        assertThat(read(module(BUFFERS, """
                        AccessChain %toWord %first %a %0 %0; AccessChain %toWord %last %a %0 %x; Branch %head
                        Label %head; Phi %toWord %p %first %entry %next %head; Store %p %3
                        PtrAccessChain %toWord %next %p %1; PtrNotEqual %bool %more %next %last
                        LoopMerge %exit %head 0; BranchConditional %more %head %exit
                        Label %exit; Return""")))
                .matches("(?s).*(%\\d+) = phi 8, .*store buffer %\\d+, \\1, 3\n.*iadd \\1, 16\n.*");
    }

    @Test
    void theFirstByteOfWorkgroupMemoryIsNotNull() {
        assertThat(read(module("ConstantNull %sharedU %null", """
                        PtrEqual %bool %c %out %null; Select %u %v %c %1 %2; Store %out %v; Return"""))).isEqualTo(ir("store shared 0, 0, 2"));
    }

    @Test
    void aDifferenceOfPointersCountsElements() {
        assertThat(read(module(BUFFERS, """
                        AccessChain %toWord %p %a %0 %3; AccessChain %toWord %q %a %0 %1
                        PtrDiff %u %d %p %q; Store %out %d; Return"""))).endsWith("store shared 0, 0, 2\n");
    }

    @Test
    void aVariablePointerToAFunctionsVariableIsRefused() {
        assertThat(refusal(module("TypePointer %local 7 %u", """
                        Variable %local %v 7; IEqual %bool %c %x %1; Select %local %p %c %v %v; Return""")))
                .hasMessage("OpSelect with a variable pointer into storage class 7");
    }

    @Test
    void anUntypedChainIsAddressedAsATypedOneIs() {
        String untyped = BUFFERS + "UntypedVariableKHR %untyped %c 12 %block; Decorate %c 33 1";
        assertThat(read(module(untyped, "UntypedAccessChainKHR %untyped %p %block %c %0 %2; Store %p %x; Return")))
                .isEqualTo(read(module(BUFFERS, "AccessChain %toWord %p %a %0 %2; Store %p %x; Return")));
    }

    @Test
    void aRawChainAddsItsOffsetToItsScaledIndex() {
        String stride = BUFFERS + "Constant %u %stride 12; Constant %u %4 4";
        assertThat(read(module(stride, "RawAccessChainNV %toWord %p %a %stride %3 %4; Store %p %x; Return")))
                .endsWith(", 40, %0\n");
    }

    @Test
    void aBufferInADescriptorHeapIsFoundByItsIndex() {
        String heap = BUFFERS + """
                TypeUntypedPointerKHR %inHeap 0; UntypedVariableKHR %inHeap %heap 0; Decorate %heap 11 5123
                TypeBufferEXT %buffer 12; TypeRuntimeArray %buffers %buffer""";
        assertThat(read(module(heap, """
                        UntypedAccessChainKHR %inHeap %slot %buffers %heap %3; BufferPointerEXT %toBlock %start %slot
                        AccessChain %toWord %p %start %0 %1; Store %p %x; Return""")))
                .matches("(?s).*(%\\d+) = descriptor buffer\\S* \\S* 3\nstore buffer.* \\1, 24, %0\n");
    }
}
