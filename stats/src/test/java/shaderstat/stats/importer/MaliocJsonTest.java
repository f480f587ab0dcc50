package shaderstat.stats.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.chip.VendorFigures;

class MaliocJsonTest {
    private static String report(String file, String core, String type, String variants) {
        return """
                {"schema": {"name": "performance", "version": 2}, "shaders": [{"filename": "%s", "driver": "r44p0",
                 "hardware": {"core": "%s"}, "shader": {"api": "Vulkan", "type": "%s"}, "variants": [%s]}]}
                """.formatted(file, core, type, variants);
    }

    private static String variant(String name, int occupancy, String longest) {
        return """
                {"name": "%s", "performance": {"pipelines": ["arith_fma", "load_store", "texture"],
                  "total_cycles": {"cycle_count": [1.5, 4.0, 0.25]}, "longest_path_cycles": {"cycle_count": [%s]}},
                 "properties": [{"name": "work_registers_used", "value": 40}, {"name": "has_stack_spilling", "value": true},
                  {"name": "thread_occupancy", "value": %d}, {"name": "stack_spill_bytes", "value": 16}]}
                """.formatted(name, longest, occupancy);
    }

    private static final String FRAGMENT =
            report("./post/a.frag", "Mali-G610", "Fragment", variant("Main", 50, "1, 3, 0"));

    @Test
    void reportsEndToEndGiveARowForEachVariant() {
        String vertex = report(
                "b.vert",
                "Mali-G610",
                "Vertex",
                variant("Position", 100, "null, null, null") + "," + variant("Varying", 100, "2, 0, 0"));

        Reading reading = Reading.of("\ufeff" + FRAGMENT.replace("\n", "\r\n") + vertex);

        assertThat(reading.run().info().gpu()).isEqualTo("g610");
        assertThat(reading.csv().lines())
                .containsExactly(
                        "app,shader,stage,status,Cycles,SpillSize,FMA,Texture,LoadStore,LongestPath,WorkRegisters,ThreadOccupancy,note",
                        ".,b.vert,vs_position,ok,4,16,1.5,0.25,4,,40,100,",
                        ".,b.vert,vs_varying,ok,4,16,1.5,0.25,4,2,40,100,",
                        "post,a.frag,fs,ok,4,16,1.5,0.25,4,3,40,50,");
    }

    @ParameterizedTest
    @CsvSource({"Occupancy, 50", "Registers, 40", "Spills, 16"})
    void itsFiguresAnswerToTheVendorNames(String name, double value) {
        assertThat(VendorFigures.find(Reading.of("[" + FRAGMENT + "]").run(), name)
                        .value(0))
                .isEqualTo(value);
    }

    @Test
    void figuresInQuotesAreFigures() {
        assertThat(Reading.of(FRAGMENT.replaceAll("(40|1\\.5)", "\"$1\"")).csv())
                .isEqualTo(Reading.of(FRAGMENT).csv());
    }

    @Test
    void aShaderThatMaliocRefusedKeepsItsError() {
        RunTable table = Reading.of("{\"shaders\": [{\"filename\": \"a.frag\", \"errors\": [\"0:3: no x\"]}]}")
                .run()
                .table();

        assertThat(table.status(0)).isEqualTo(Status.INVALID);
        assertThat(table.note(0)).isEqualTo("0:3: no x");
    }

    @Test
    void whatCannotBeOneRunIsRefusedWithItsCause() {
        assertThatThrownBy(() -> Reading.of(FRAGMENT + FRAGMENT.replace("G610", "G78")))
                .hasMessageContaining("Mali-G610 and Mali-G78");
        assertThatThrownBy(() -> Reading.of(FRAGMENT + FRAGMENT))
                .hasMessageContaining("two reports of 'post/a.frag/fs'");
        assertThatThrownBy(() -> Reading.of(FRAGMENT.substring(0, 150))).hasMessageContaining("line 2: not whole JSON");
        assertThatThrownBy(() -> Reading.of("{\"version\": 1}")).hasMessageContaining("not malioc's");
    }
}
