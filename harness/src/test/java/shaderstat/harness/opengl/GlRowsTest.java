package shaderstat.harness.opengl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.driver.DriverRefusal;
import shaderstat.harness.opengl.child.GlReply;

class GlRowsTest {
    @Test
    void variantsAreNumberedAndOtherMessagesMakeNoRow() throws DriverRefusal {
        Map<String, DriverExecutable> rows = rows(
                "FS SIMD8 shader: 1 inst, scheduled with mode top-down",
                "Recompiling for another key",
                "FRAG shader: 2 inst",
                "FRAG shader: 3 inst");

        assertThat(rows.keySet()).containsExactly("fs_simd8", "fs", "fs2");
        assertThat(rows.get("fs_simd8").note()).isEqualTo("top-down");
        assertThat(rows.get("fs2").statistics()).containsEntry("instructions", 3L);
    }

    @Test
    void aLineThatIsOnlyPartlyUnderstoodFailsTheShader() {
        assertThatThrownBy(() -> rows("FS shader: 2 inst, several spills"))
                .isInstanceOf(DriverRefusal.class)
                .hasMessageContaining("'several spills'");
    }

    private static Map<String, DriverExecutable> rows(String... messages) throws DriverRefusal {
        return GlRows.byStage(new GlReply.Linked(Stream.of(messages)
                .map(text -> new GlReply.Message(text, "", 0))
                .toList()));
    }
}
