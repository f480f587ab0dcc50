package shaderstat.corpus.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.corpus.Fixtures.EMPTY_GLSL;
import static shaderstat.corpus.Fixtures.first;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.JobStage;

class VariantsTest {
    @TempDir
    Path root;

    @Test
    void aNameStandsForAllThatItsTableFixes() throws IOException {
        write(root, "mul.comp", EMPTY_GLSL);
        write(root, Manifest.FILE_NAME, """
                defines = { BLOCK = 32 }
                [[shader]]
                file = "mul.comp"
                name = "mul_f16"
                defines = ["A_TYPE=float16_t", "ALIGNED", "BLOCK=64"]
                [[shader]]
                file = "mul.comp"
                name = "mul_f32"
                defines = { A_TYPE = "float", TILE = [1, 2] }
                """);

        Corpus corpus = scan(root);
        assertThat(names(corpus))
                .containsExactly(
                        "./mul.comp@mul_f16/cs", "./mul.comp@mul_f32,TILE=1/cs", "./mul.comp@mul_f32,TILE=2/cs");
        assertThat(stages(corpus).subList(0, 2))
                .extracting(JobStage::macros)
                .containsExactly(
                        Map.of("A_TYPE", "float16_t", "ALIGNED", "1", "BLOCK", "64"),
                        Map.of("A_TYPE", "float", "TILE", "1", "BLOCK", "32"));
    }

    @Test
    void twoVariantsCannotShareAName() throws IOException {
        write(root, "a.comp", EMPTY_GLSL);
        String table = "[[shader]]\nfile = 'a.comp'\nname = 'x'\ndefines = ['%s']\n";
        write(root, Manifest.FILE_NAME, table.formatted("A") + table.formatted("B"));

        assertThatThrownBy(() -> scan(root)).hasMessageContaining("two variants are named x");
    }

    @Test
    void aTableOfOptionsGivesAGlobItsLanguageStageTargetAndForcedIncludes() throws IOException {
        write(root, "common.h", "float one() { return 1.0; }");
        write(root, "blur.kernel", "void main() { one(); }");
        write(root, Manifest.FILE_NAME, """
                [[shader]]
                file = "*.kernel"
                language = "glsl"
                stage = "cs"
                target = "vulkan1.1"
                force-include = ["common.h"]
                [[shader]]
                file = "blur.kernel"
                name = "wide"
                """);

        assertThat(names(scan(root))).containsExactly("./blur.kernel@wide/cs");
        assertThat(first(root).load().module().words()[1]).as("SPIR-V 1.3").isEqualTo(0x10300);
    }

    @Test
    void filesTimesPermutationsPastTheLimitAreRefused() throws IOException {
        for (int i = 0; i < 105; i++) {
            write(root, i + ".frag", EMPTY_GLSL);
        }
        String values = IntStream.range(0, 100).boxed().toList().toString();
        write(
                root,
                Manifest.FILE_NAME,
                "[[shader]]\nfile = '*.frag'\ndefines = { A = %s, B = %1$s }".formatted(values));

        assertThatThrownBy(() -> scan(root)).hasMessageContaining("1050000 shaders, past the limit");
    }

    @Test
    void aNameMayBeInAnyScript() throws IOException {
        write(root, "mul.comp", EMPTY_GLSL);
        write(root, Manifest.FILE_NAME, "[[shader]]\nfile = 'mul.comp'\nname = 'größe_影'");

        assertThat(names(scan(root))).containsExactly("./mul.comp@größe_影/cs");
    }
}
