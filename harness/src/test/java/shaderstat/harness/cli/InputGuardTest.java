package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputGuardTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shaders/a.frag",
                "shaders/table.txt",
                "shaders/permutations.toml",
                "base.toml",
                "list.txt",
                "link.md"
            })
    void aReportReplacesNoInput(String name) throws IOException {
        Corpora project = new Corpora(dir);
        Path shader = project.write("shaders/a.frag", Corpora.straight("x") + "#include \"table.txt\"\n");
        project.write("shaders/table.txt", "const int TAPS = 4;\n");
        project.write("shaders/permutations.toml", "");
        project.write("base.toml", "extends = 'default'\n");
        Path revision = project.write("mine.toml", "extends = 'base.toml'\n");
        Path list = project.write("list.txt", "*\n");
        Files.createSymbolicLink(dir.resolve("link.md"), shader);
        String content = Files.readString(dir.resolve(name));

        Cli compare = project.compile("compare", "--after", revision, "--only", list, "-o", dir.resolve(name));

        assertThat(compare.exit()).isEqualTo(2);
        assertThat(compare.err()).contains("would overwrite");
        assertThat(dir.resolve(name)).hasContent(content);
    }
}
