package shaderstat.corpus.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.corpus.Fixtures.first;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.ir.ShaderException;
import shaderstat.stats.InputException;

class ManifestTest {
    @TempDir
    Path root;

    @BeforeEach
    void writeShader() throws IOException {
        write(root, "app/a.comp", """
                #version 450
                layout(constant_id = 0) const int COUNT = 1;
                layout(constant_id = 1) const float SCALE = 1.0;
                layout(constant_id = 2) const bool FLAG = false;
                layout(constant_id = 3) const double WIDE = 1.0;
                layout(local_size_x_id = 4) in;
                #ifdef BREAK
                #error BREAK is defined
                #endif
                void main() {}
                """);
    }

    private Corpus with(String settings) throws IOException {
        write(root, "app/permutations.toml", "[[shader]]\nfile = '*.comp'\n" + settings + "\n");
        return scan(root);
    }

    @Test
    void everyCombinationIsAShaderNamedByItsSortedChoices() throws IOException {
        Corpus corpus = with("defines = { Z = 'x', B = [false, true] }\nconstants = { COUNT = [2, 3] }");
        assertThat(names(corpus))
                .containsExactly(
                        "app/a.comp@B=1,COUNT=2,Z=x/cs",
                        "app/a.comp@B=1,COUNT=3,Z=x/cs",
                        "app/a.comp@COUNT=2,Z=x/cs",
                        "app/a.comp@COUNT=3,Z=x/cs");
        assertThat(stages(corpus)).extracting(JobStage::fingerprint).doesNotHaveDuplicates();
    }

    @Test
    void falseLeavesAMacroUndefined() throws IOException {
        List<JobStage> stages = stages(with("defines = { BREAK = [false, true] }"));
        assertThat(stages.get(0).load().entryPoint()).isEqualTo("main");
        assertThatThrownBy(stages.get(1)::load).hasMessageContaining("BREAK is defined");
    }

    @Test
    void constantsTakeTheBitsOfTheirDeclaredTypes() throws IOException {
        StageInput input = stages(with(
                        "subgroup-size = 32\nconstants = { COUNT = -1, SCALE = 2, FLAG = true, WIDE = 0.5, 4 = 64 }"))
                .get(0)
                .load();
        assertThat(input.specialization())
                .isEqualTo(Map.of(0, 0xffff_ffffL, 1, 0x4000_0000L, 2, 1L, 3, 0x3fe0_0000_0000_0000L, 4, 64L));
        assertThat(input.requiredSubgroupSize()).isEqualTo(32);
    }

    @Test
    void specializationsShareOneCompile() throws IOException {
        List<JobStage> stages = stages(with("constants = { COUNT = [1, 2] }"));
        assertThat(stages.get(0).load().module()).isSameAs(stages.get(1).load().module());
    }

    @Test
    void tablesForOneFileAddUpWithoutRepeats() throws IOException {
        assertThat(with("constants = { COUNT = [1, 2] }\n[[shader]]\nfile = 'a.comp'\nconstants = { COUNT = [2, 3] }")
                        .jobs())
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CUONT = 1|the shader has",
                "COUNT = 1.5|does not fit",
                "COUNT = 4294967296|does not fit",
                "FLAG = 2|does not fit",
                "COUNT = 1, 0 = 2|by name and by id"
            })
    void aConstantThatTheShaderCannotTakeFailsItsRow(String constant, String reason) throws IOException {
        assertThatThrownBy(stages(with("constants = { " + constant + " }")).get(0)::load)
                .isInstanceOf(ShaderException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "define = {}|unknown key 'shader[1].define'",
                "defines = { A = [] }|shader[1].defines.A: has no values",
                "defines = { 'A B' = 1 }|is not a macro name",
                "constants = { A = 'x' }|expected numbers",
                "stage = 'fragmnet'|unknown stage",
                "subgroup-size = 48|power of two",
                "[[shader]]\\nfile = 'b.comp'|shader[2].file: no file matches 'b.comp'",
                "= 1|permutations.toml:3"
            })
    void aMistakeInAManifestNamesItsPlace(String settings, String message) {
        assertThatThrownBy(() -> with(settings.replace("\\n", "\n")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void tooManyCombinationsAreRefusedBeforeTheyAreMade() {
        StringBuilder defines = new StringBuilder("[shader.defines]\n");
        for (int i = 0; i < 70; i++) {
            defines.append("D").append(i).append(" = [0, 1]\n");
        }
        assertThatThrownBy(() -> with(defines.toString()))
                .hasMessageContaining("past the limit of 262144 permutations");
    }

    @Test
    void includeFoldersAreSearchedAndMustLieInTheCorpus() throws IOException {
        write(root, "app/a.comp", "#version 450\n#include <main.h>\n");
        write(root, "lib/main.h", "void main() {}\n");
        write(root, "app/permutations.toml", "include-dirs = ['../lib']\n");

        assertThat(first(root).load().entryPoint()).isEqualTo("main");
        assertThatThrownBy(() -> scan(root.resolve("app"))).hasMessageContaining("outside the corpus");
    }
}
