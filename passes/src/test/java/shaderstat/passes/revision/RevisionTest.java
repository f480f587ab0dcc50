package shaderstat.passes.revision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import shaderstat.stats.InputException;
import shaderstat.stats.toml.TomlTable;

class RevisionTest {
    @TempDir
    Path dir;

    private static Revision parse(String text) {
        return RevisionReader.read("r", TomlTable.parse("r.toml", text));
    }

    private Revision read(String file) {
        return RevisionReader.read(file, new RevisionFile.OnDisk(dir.resolve(file)));
    }

    @ParameterizedTest
    @FieldSource("shaderstat.passes.revision.Presets#NAMES")
    void aPresetPrintsAsAFileThatMeansTheSame(String name) {
        Revision preset = Presets.named(name);
        Revision again = parse(preset.toToml());
        assertThat(preset.description()).isNotBlank();
        assertThat(again.steps()).isNotEmpty().isEqualTo(preset.steps());
        assertThat(again.options()).isEqualTo(preset.options());
    }

    @ParameterizedTest
    @CsvSource({
        "[options];unroll.max-iterations = 7",
        "[options.unroll];max-iterations = 7",
        "[options];\"unroll.max-iterations\" = 7"
    })
    void anOptionMayBeSpelledInAnyOfTomlsWays(String lines) {
        assertThat(parse("extends = 'default'\n" + lines.replace(';', '\n')).options())
                .containsEntry("unroll.max-iterations", 7L);
    }

    @Test
    void theLastWordOnAnOptionWins() throws IOException {
        Files.createDirectory(dir.resolve("sub"));
        Files.writeString(
                dir.resolve("a.toml"), "passes = ['unroll']\noptions.unroll = { max-iterations = 1, enabled = false }");
        Files.writeString(dir.resolve("sub/b.toml"), "extends = '../a.toml'\noptions.unroll.max-iterations = 2");
        Revision b = read("sub/b.toml");
        assertThat(b.stepsToml()).isEqualTo("passes = [\n    \"unroll\",\n]\n");
        assertThat(b.options()).containsEntry("unroll.max-iterations", 2L).containsEntry("unroll.enabled", 0L);
        assertThat(b.with(List.of("unroll.max-iterations=3")).options()).containsEntry("unroll.max-iterations", 3L);
    }

    @Test
    void aFileThatExtendsItselfIsRefused() throws IOException {
        Files.writeString(dir.resolve("a.toml"), "extends = 'a.toml'");
        assertThatThrownBy(() -> read("a.toml")).hasMessageContaining("circle");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            description = 'x'                                    | r.toml: passes: is missing
            passes = ['unrol']                                   | r.toml: passes: unknown pass 'unrol'
            passes = [3]                                         | expected a pass's name
            passes = [{ fixed-point = [] }]                      | passes[1].fixed-point: must list
            passes = [{ fixed-point = ['unroll'], rounds = 2 }]  | unknown key 'passes[1].rounds'
            extends = 'defualt'                                  | unknown preset 'defualt'
            passes = [];options.unroll.max = 1                   | unknown option 'unroll.max'
            passes = [];options.unroll.max-iterations = -1       | takes a whole number
            passes = [];options.unroll.max-iterations = 1.5      | takes a whole number
            passes = [];options.unroll.enabled = 'maybe'         | cannot be 'maybe'
            """)
    void aMistakeIsNamedWithItsPlace(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace(';', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
