package shaderstat.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.corpus.Fixtures.COMPUTE;
import static shaderstat.corpus.Fixtures.VERTEX;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.spirv;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.utf8;
import static shaderstat.corpus.Fixtures.words;
import static shaderstat.corpus.Fixtures.write;
import static shaderstat.corpus.Fixtures.zip;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.stats.InputException;

class ZipTest {
    @TempDir
    Path root;

    @Test
    void aZipInAFolderStandsForAFolderAndHoldsAnyFormat() throws IOException {
        byte[] foz =
                new FozBuilder(true).module(1, words(COMPUTE)).compute(2, 1, "").bytes();
        write(
                root,
                "game.zip",
                zip(Map.of(
                        "a.spv", spirv(VERTEX),
                        "src\\b.comp", utf8("#version 450\n#include \"../main.h\"\n"),
                        "main.h", utf8("void main() {}\n"),
                        "level.foz", foz)));

        try (Corpus corpus = scan(root)) {
            assertThat(names(corpus))
                    .containsExactly("game/a.spv/vs", "game/src/b.comp/cs", "level/0000000000000002/cs");
            assertThat(stages(corpus))
                    .allSatisfy(
                            stage -> assertThat(stage.load().stage().label()).isEqualTo(stage.label()));
        }
    }

    @Test
    void entriesThatLeadOutAreSkippedWithAWarning() throws IOException {
        Path zip = write(
                root,
                "in/x.zip",
                zip(Map.of(
                        "../out.foz",
                        new byte[0],
                        "/abs.spv",
                        spirv(VERTEX),
                        "a/../../b.spv",
                        spirv(VERTEX),
                        "ok.spv",
                        spirv(VERTEX))));

        try (Corpus corpus = scan(zip)) {
            assertThat(names(corpus)).containsExactly("./ok.spv/vs");
            assertThat(corpus.warnings()).hasSize(3).allMatch(warning -> warning.contains("leads out"));
        }
        assertThat(root.resolve("out.foz")).doesNotExist();
    }

    @Test
    void entriesThatInflatePastTheLimitsCostARowEach() throws IOException {
        Path zip = write(root, "x.zip", zip(Map.of("a.spv", new byte[33 << 20], "b.foz", new byte[65 << 20])));

        try (Corpus corpus = scan(zip)) {
            assertThat(stages(corpus)).hasSize(2).allSatisfy(stage -> assertThatThrownBy(stage::load)
                    .hasMessageContaining("past the limit"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 24})
    void anEntryWhoseCrcOrSizeIsWrongIsRefused(int directoryField) throws IOException {
        byte[] zip = zip(Map.of("a.spv", spirv(VERTEX)));
        zip[new String(zip, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + directoryField]--;

        try (Corpus corpus = scan(write(root, "x.zip", zip))) {
            assertThatThrownBy(stages(corpus).get(0)::load).hasMessageContaining("size or CRC");
        }
    }

    @Test
    void aFileThatIsNoZipIsNamed() throws IOException {
        Path zip = write(root, "x.zip", "text");
        assertThatThrownBy(() -> scan(zip))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("x.zip: not a readable zip");
    }
}
