package shaderstat.passes.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import shaderstat.ir.PipelineState;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.text.IrPrinter;

class LinkerTest {
    private static final PipelineState COMPLETE = new PipelineState(null, -1, 0, true, true);

    private static final String VERTEX = """
            shader vs
            %x = load input 0, 0 readonly
            %z = load input 0, 8 readonly
            %w = load input 0, 12 readonly
            store output 0, 0, %x
            store output 0, 4, 7
            store output 0, 16, %z
            store output 0, 20, %w
            """;

    private static final String FRAGMENT = """
            shader fs
            %x = load input 0, 0 readonly
            %seven = load input 0, 4 readonly
            %unused = load input 0, 16 readonly
            store output 0, 0, %x
            store output 0, 12, %seven
            """;

    private static String linked(String text, Linker linker) {
        Shader shader = IrParser.parse(text);
        linker.link(shader);
        return IrPrinter.print(shader);
    }

    private static StageInterface interfaceOf(String text) {
        return StageInterface.of(IrParser.parse(text));
    }

    @Test
    void onlyTheOutputsThatTheNextStageUsesStay() {
        assertThat(linked(VERTEX, new Linker(COMPLETE, null, interfaceOf(FRAGMENT), false)))
                .contains("store output 0, 0,", "store output 0, 4,")
                .doesNotContain("store output 0, 16,", "store output 0, 20,");
        assertThat(linked(VERTEX, new Linker(COMPLETE, null, null, false))).doesNotContain("store");
    }

    @Test
    void allStayWhereTheReaderIsNotKnown() {
        String all = IrPrinter.print(IrParser.parse(VERTEX));
        assertThat(linked(VERTEX, new Linker(PipelineState.LOOSE, null, null, false)))
                .isEqualTo(all);
        assertThat(linked(VERTEX, new Linker(COMPLETE, null, interfaceOf(FRAGMENT), true)))
                .isEqualTo(all);
    }

    @Test
    void aConstantOutputIsFoldedIntoItsReader() {
        assertThat(linked(FRAGMENT, new Linker(COMPLETE, interfaceOf(VERTEX), null, false)))
                .contains("store output 0, 12, 7");
    }

    @Test
    void whatAnAttributeLacksIsZeroOrOne() {
        PipelineState twoIntegers =
                new PipelineState(Map.of(0, new PipelineState.Attribute(2, true)), -1, 0, true, false);
        assertThat(linked(VERTEX, new Linker(twoIntegers, null, null, false)))
                .contains("store output 0, 16, 0", "store output 0, 20, 1");
    }

    @Test
    void aComponentThatItsAttachmentLacksIsNotWritten() {
        PipelineState redOnly = new PipelineState(null, 0x1, 0, true, true);
        assertThat(linked(FRAGMENT, new Linker(redOnly, null, null, false)))
                .contains("store output 0, 0,")
                .doesNotContain("store output 0, 12,");
    }
}
