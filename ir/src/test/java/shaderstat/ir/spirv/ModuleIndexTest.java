package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.util.spvc.Spv.*;

import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

class ModuleIndexTest {
    private static ModuleIndex scan(String declarations) {
        String text = Modules.module(declarations, "Return");
        return ModuleIndex.scan(SpirvModule.of(Assembler.assemble(text, ByteOrder.LITTLE_ENDIAN)));
    }

    @Test
    void aGroupHandsItsDecorationsOn() {
        ModuleIndex index = scan("""
                Name %flag 'FLAG'; Decorate %group 1 9; DecorationGroup %group; GroupDecorate %group %flag
                SpecConstantTrue %bool %flag""");
        ModuleIndex.SpecConstant flag = index.specConstants().get(1);

        assertThat(flag).isEqualTo(new ModuleIndex.SpecConstant(flag.id(), 9, SpvOpTypeBool, 1));
        assertThat(index.names()).containsEntry(flag.id(), "FLAG");
    }

    @Test
    void anUnknownDeclarationStopsOnlyOurOwnReader() {
        String unknown = "AsmTargetINTEL %target 'x'";
        assertThat(scan(unknown).specConstants()).hasSize(1);
        assertThat(Modules.refusal(Modules.module(unknown, "Return"))).hasMessageContaining("OpAsmTargetINTEL");
    }

    @Test
    void anOpcodeWithAliasesHasItsMostStandardName() {
        assertThat(OpcodeTable.name(SpvOpSDotKHR)).isEqualTo("OpSDot");
        assertThat(OpcodeTable.name(SpvOpReportIntersectionNV)).isEqualTo("OpReportIntersectionKHR");
    }
}
