package shaderstat.harness.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.harness.cli.Cli;
import shaderstat.stats.InputException;

class DemoFolderTest {
    @TempDir
    Path dir;

    @Test
    void aFolderThatHasADashboardIsRefusedBeforeAnythingIsWritten() throws IOException {
        Files.writeString(dir.resolve("index.html"), "a year of nights");

        Cli demo = Cli.run("demo", "--out", dir);

        assertThat(demo.exit()).isEqualTo(2);
        assertThat(demo.err()).contains("index.html was not written by the demo");
        assertThat(dir.toFile().list()).containsExactly("index.html");
    }

    @Test
    void theDemosOwnDashboardIsReplacedUnlessAnotherWasBuiltThereSince() throws IOException {
        DemoFolder folder = new DemoFolder(dir);
        folder.shaders();
        Files.writeString(dir.resolve("index.html"), "the demo's");
        folder.markDashboard();
        assertThatCode(folder::claim).doesNotThrowAnyException();

        folder.markDashboard();
        Files.writeString(dir.resolve("index.html"), "a year of nights");
        assertThatThrownBy(folder::claim).isInstanceOf(InputException.class);
    }

    @Test
    void theEditsApplyToTheBundledShaders() throws IOException {
        assertThat(new DemoFolder(dir).editedShaders().resolve(DemoFolder.EDITED_FILE))
                .content()
                .contains("vec3 film", "denominator * denominator", "A point light's falloff");
    }
}
