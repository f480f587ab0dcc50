package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Shader;
import shaderstat.ir.Stage;

class DebugInfoTest {
    /** The product that a shader computes. */
    private static Instr product(String text) {
        Shader shader = SpirvReader.read(module(text).withNames(), "main", Stage.CS, Map.of(), 0);
        return Stream.iterate(shader.body().first().first(), Objects::nonNull, Instr::next)
                .filter(instr -> instr.op() == Op.IMUL)
                .findFirst()
                .orElseThrow();
    }

    private static SpirvModule module(String text) {
        return SpirvModule.of(Assembler.assemble(text, ByteOrder.LITTLE_ENDIAN));
    }

    private static List<String> chain(Instr instr) {
        return Stream.iterate(instr.origin(), Objects::nonNull, Origin::caller)
                .map(origin -> origin.function() + " " + origin.file() + ":" + origin.line())
                .toList();
    }

    @Test
    void aValueKnowsItsLineTheCallThatLedThereAndTheCallersNameForIt() {
        Instr product = product(Modules.module("""
                        String %file 'a.comp'; String %header 'a.h'
                        Name %main 'main'; Name %triple 'triple(u1'; Name %inner 'inner'; Name %kept 'kept'
                        TypePointer %localU 7 %u; TypeFunction %ofU %u %u""", """
                        Variable %localU %kept 7
                        Line %file 9 0; FunctionCall %u %y %triple %x; Store %kept %y; Store %out %y; Return""") + """

                Function %u %triple 0 %ofU; FunctionParameter %u %p; Label %body; Variable %localU %inner 7
                Line %header 2 0; IMul %u %m %p %3; Store %inner %m; ReturnValue %m; FunctionEnd""");

        assertThat(chain(product)).containsExactly("triple a.h:2", "main a.comp:9");
        assertThat(product.name()).isEqualTo("kept");
    }

    @Test
    void callsThatAFrontEndHasInlinedAndItsSourceAreReadFromTheDebugSet() {
        String text = Modules.module("""
                ExtInstImport %dbg 'NonSemantic.Shader.DebugInfo.100'
                String %file 'a.hlsl'; String %start 'float4'; String %rest '_main'
                String %mainName 'main'; String %gradeName 'grade'; String %lifted 'lifted'
                ExtInst %void %source %dbg 35 %file %start; ExtInst %void %more %dbg 102 %rest
                ExtInst %void %outer %dbg 20 %mainName %1 %source %1 %1 %source %mainName %1 %1
                ExtInst %void %grade %dbg 20 %gradeName %1 %source %1 %1 %source %gradeName %1 %1
                ExtInst %void %block %dbg 21 %source %1 %1 %grade
                ExtInst %void %call %dbg 25 %3 %outer
                ExtInst %void %local %dbg 26 %lifted %1 %source %1 %1 %block %1""", """
                ExtInst %void %s %dbg 23 %block %call; ExtInst %void %l %dbg 103 %source %2 %2 %1 %1
                IMul %u %m %x %3; ExtInst %void %v %dbg 29 %local %m %1; Store %out %m; Return""");

        assertThat(chain(product(text))).containsExactly("grade a.hlsl:2", "main a.hlsl:3");
        assertThat(product(text).name()).isEqualTo("lifted");
        assertThat(EmbeddedSources.of(module(text))).containsExactly(Map.entry("a.hlsl", "float4_main"));
    }
}
