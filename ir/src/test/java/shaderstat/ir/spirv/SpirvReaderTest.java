package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static shaderstat.ir.spirv.Modules.ir;
import static shaderstat.ir.spirv.Modules.module;
import static shaderstat.ir.spirv.Modules.read;
import static shaderstat.ir.spirv.Modules.refusal;

import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shaderstat.ir.ShaderException;
import shaderstat.ir.ShaderException.Kind;

class SpirvReaderTest {
    @Test
    void aBranchOutOfTwoLoopsIsRefused() {
        assertThat(refusal(module("", """
                        Branch %outer; Label %outer; LoopMerge %end %again 0; Branch %inner
                        Label %inner; LoopMerge %again %latch 0; Branch %end
                        Label %latch; Branch %inner
                        Label %again; Branch %outer
                        Label %end; Return
                        """))).hasMessageContaining("leaves more than one loop");
    }

    @Test
    void eitherByteOrderGivesTheSameShader() {
        byte[] big = Assembler.assemble(module("", "Store %out %x; Return"), ByteOrder.BIG_ENDIAN);
        assertThat(read(big, Map.of())).isEqualTo(ir("store shared 0, 0, %x"));
    }

    @Test
    void specializationReachesThroughConstantOperations() {
        String text = module("SpecConstantOp %u %triple 132 %spec %3", "Store %out %triple; Return");
        byte[] module = Assembler.assemble(text, ByteOrder.LITTLE_ENDIAN);
        assertThat(read(module, Map.of())).isEqualTo(ir("store shared 0, 0, 15"));
        assertThat(read(module, Map.of(7, 11L))).isEqualTo(ir("store shared 0, 0, 33"));
    }

    @Test
    void codeAfterAnEarlyReturnMovesIntoTheOtherSide() {
        assertThat(read(module("", """
                        IEqual %bool %c %x %1; SelectionMerge %rest 0; BranchConditional %c %early %rest
                        Label %early; Return
                        Label %rest; Store %out %2; Return"""))).isEqualTo(ir("%c = ieq %x, 1\nif %c {\n} else {\nstore shared 0, 0, 2\n}"));
    }

    @Test
    void aReturnFromInsideALoopBreaksAndSkipsWhatFollows() {
        assertThat(read(module("", """
                        Branch %head
                        Label %head; IEqual %bool %a %x %1; LoopMerge %exit %next 0; BranchConditional %a %exit %body
                        Label %body; IEqual %bool %b %x %2; SelectionMerge %next 0; BranchConditional %b %leave %next
                        Label %leave; Return
                        Label %next; Branch %head
                        Label %exit; Store %out %3; Return"""))).isEqualTo(ir("""
                        loop {
                          %notYet = phi.1 false, %notYet
                          %a = ieq %x, 1
                          if %a {
                            break
                          }
                          %b = ieq %x, 2
                          if %b {
                            break
                          }
                        }
                        %returned = phi.1 %notYet, true
                        if %returned {
                        } else {
                          store shared 0, 0, 3
                        }"""));
    }

    @Test
    void aCaseThatIsFallenIntoIsAlsoEnteredOnTheEarlierValue() {
        assertThat(read(module("", """
                        SelectionMerge %end 0; Switch %x %other 1 %one 2 %two
                        Label %one; Store %out %1; Branch %two
                        Label %two; Store %out %2; Branch %end
                        Label %other; Store %out %3; Branch %end
                        Label %end; Return"""))).isEqualTo(ir("""
                        %first = ieq %x, 1
                        %second = ieq %x, 2
                        %listed = ior.1 %first, %second
                        %one = ieq %x, 1
                        if %one {
                          store shared 0, 0, 1
                        }
                        %two = ieq %x, 2
                        %either = ior.1 %one, %two
                        if %either {
                          store shared 0, 0, 2
                        }
                        %default = inot.1 %listed
                        if %default {
                          store shared 0, 0, 3
                        }"""));
    }

    @Test
    void nothingFollowsACaseThatIsSureToBeTakenAndReturns() {
        assertThat(read(module("", """
                        SelectionMerge %end 0; Switch %1 %end 1 %one 2 %two
                        Label %one; Store %out %1; Return
                        Label %two; Store %out %2; Branch %end
                        Label %end; Store %out %3; Return"""))).isEqualTo(ir("store shared 0, 0, 1"));
    }

    @Test
    void aValueFromInsideALoopLeavesItThroughAPhi() {
        assertThat(read(module("", """
                        Branch %head
                        Label %head; Phi %u %i %x %entry %more %head; IAdd %u %more %i %1; ULessThan %bool %c %more %3
                        LoopMerge %exit %head 0; BranchConditional %c %head %exit
                        Label %exit; Store %out %more; Return""")))
                .matches("(?s).*(%\\d+) = iadd .*\n}\n(%\\d+) = phi \\1\nstore shared 0, 0, \\2\n");
    }

    @Test
    void eachCallGetsItsOwnCopyOfTheFunction() {
        String square = """
                TypeFunction %ofU %u %u
                Function %u %square 0 %ofU; FunctionParameter %u %p; Label %start
                IMul %u %r %p %p; ReturnValue %r; FunctionEnd""";
        assertThat(read(module(
                        square, "FunctionCall %u %a %square %x; FunctionCall %u %b %square %a; Store %out %b; Return")))
                .isEqualTo(ir("%a = imul %x, %x\n%b = imul %a, %a\nstore shared 0, 0, %b"));
    }

    @Test
    void aRowMajorMatrixIsAddressedByItsDecorations() {
        String block = """
                TypeFloat %f 32; TypeVector %v %f 2; TypeMatrix %m %v 2; TypeStruct %block %m
                MemberDecorate %block 0 35 32; MemberDecorate %block 0 4; MemberDecorate %block 0 7 16
                TypePointer %pushBlock 9 %block; TypePointer %pushV 9 %v; Variable %pushBlock %push 9; Constant %u %0 0""";
        assertThat(read(module(block, "AccessChain %pushV %column %push %0 %1; Load %v %c %column; Return")))
                .contains("load push_constant 0, 36 ", "load push_constant 0, 52 ");
    }

    @Test
    void whatCannotBeRepresentedIsNamed() {
        ShaderException refusal = refusal(module("", "CopyMemorySized %out %out %1; Return"));
        assertThat(refusal.kind()).isEqualTo(Kind.UNSUPPORTED);
        assertThat(refusal).hasMessage("OpCopyMemorySized");
    }

    @Test
    void noContractionSurvivesASpecializationConstantAsAnOperand() {
        String declarations = "Decorate %sum 42; SpecConstantOp %u %triple 132 %spec %3";
        assertThat(read(module(declarations, "FAdd %u %sum %x %triple; Store %out %sum; Return")))
                .contains("exact");
    }

    @Test
    void aDebugInstructionMayStandBetweenAMergeAndItsBranch() {
        assertThat(read(module("ExtInstImport %debug 'NonSemantic.Shader.DebugInfo.100'", """
                        IEqual %bool %c %x %1; SelectionMerge %end 0; ExtInst %void %none %debug 24
                        BranchConditional %c %then %end
                        Label %then; Store %out %2; Branch %end
                        Label %end; Return""")))
                .isEqualTo(ir("%c = ieq %x, 1\nif %c {\nstore shared 0, 0, 2\n}"));
    }

    @Test
    void aPayloadThatIsNamedByItsLocationIsPassedAndChanged() {
        String payload = "TypePointer %payloadU 5338 %u; Variable %payloadU %p 5338; Decorate %p 30 2";
        assertThat(read(module(payload, """
                        Store %p %x; TraceNV %1 %1 %1 %1 %1 %1 %1 %1 %1 %1 %2
                        Load %u %after %p; Store %out %after; Return""")))
                .matches("(?s).*TraceNV.* 1, %0\n(%\\d+) = extract[^\n]*\nstore shared 0, 0, \\1\n");
    }

    @Test
    void aWorkgroupVariableWithAnInitialValueIsClearedFirst() {
        String zeroed = "ConstantNull %u %null; Variable %sharedU %zeroed 4 %null";
        assertThat(read(module(zeroed, "Store %zeroed %3; Return")))
                .matches("(?s).*loop \\{.*store shared 0, %\\d+, 0\n.*}\nbarrier.*store shared 0, 0, 3\n");
    }

    @Test
    void aPartitionedSubgroupOperationIsOpaque() {
        assertThat(read(module("", "GroupNonUniformIAdd %u %sum %3 6 %x %x; Store %out %sum; Return")))
                .contains("GroupNonUniformIAdd");
    }

    @Test
    void recursionIsInvalid() {
        assertThat(refusal(module("", "FunctionCall %void %r %main; Return"))).hasMessageContaining("calls itself");
    }

    @Test
    void operandsOfDifferentSizesAreInvalid() {
        ShaderException refusal =
                refusal(module("TypeInt %u16 16 0; Constant %u16 %short 1", "IAdd %u %r %x %short; Return"));
        assertThat(refusal.kind()).isEqualTo(Kind.INVALID);
        assertThat(refusal).hasMessage("OpIAdd has an operand of the wrong type");
    }

    @Test
    void aModuleThatIsCutShortIsInvalidAtEveryLength() {
        byte[] whole = Assembler.assemble(module("", "Store %out %x; Return"), ByteOrder.LITTLE_ENDIAN);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThat(catchThrowableOfType(ShaderException.class, () -> read(cut, Map.of()))
                            .kind())
                    .isEqualTo(Kind.INVALID);
        }
    }

    @Test
    void inliningThatDoublesAtEachLevelIsRefused() {
        StringBuilder functions =
                new StringBuilder("Function %void %f0 0 %fn; Label %l0; Store %out %1; Return; FunctionEnd\n");
        for (int i = 1; i <= 40; i++) {
            String call = "FunctionCall %void %r" + i + " %f" + (i - 1) + "; ";
            functions.append(
                    "Function %void %f" + i + " 0 %fn; Label %l" + i + "; " + call + call + "Return; FunctionEnd\n");
        }
        ShaderException refusal = refusal(module(functions.toString(), "FunctionCall %void %r %f40; Return"));
        assertThat(refusal.kind()).isEqualTo(Kind.UNSUPPORTED);
        assertThat(refusal).hasMessageContaining("past the limit");
    }
}
