package shaderstat.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.corpus.Fixtures.EMPTY_GLSL;
import static shaderstat.corpus.Fixtures.first;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.SourceText;
import shaderstat.ir.ShaderException;
import shaderstat.ir.ShaderException.Kind;

class SourceTest {
    private static final String INCLUDER = "#version 450\n#include \"%s\"\nvoid main() {}\n";

    @TempDir
    Path root;

    @Test
    void theStageComesFromTheNameOrAPragmaAndHeadersAreNoShaders() throws IOException {
        write(root, "a.vert", INCLUDER.formatted("lib.frag"));
        write(root, "b.frag.glsl", EMPTY_GLSL);
        write(root, "c_cs.glsl", EMPTY_GLSL);
        write(root, "d.glsl", "#version 450\n#pragma shader_stage(fragment)\nvoid main() {}\n");
        write(root, "e.glsl", EMPTY_GLSL);
        write(root, "lib.frag", "float one() { return 1.0; }\n");
        write(root, "unused.glsl", "// #version 450\nfloat two() { return 2.0; }\n");

        Corpus corpus = scan(root);
        assertThat(names(corpus))
                .containsExactly(
                        "./a.vert/vs", "./b.frag.glsl/fs", "./c_cs.glsl/cs", "./d.glsl/fs", "./e.glsl/unknown");
        assertThat(stages(corpus).subList(0, 4)).allSatisfy(stage -> assertThat(
                        stage.load().module().entryPoints().get(0).stage().label())
                .isEqualTo(stage.label()));
        assertThatThrownBy(stages(corpus).get(4)::load).hasMessageContaining("its stage is unknown");
    }

    @Test
    void anErrorCarriesTheFileAndLineOfTheIncludeThatHasIt() throws IOException {
        write(root, "app/a.frag", INCLUDER.formatted("../lib/bad.h"));
        write(root, "lib/bad.h", "\n\nfloat x = nothing;\n");
        assertThatThrownBy(first(root)::load)
                .hasMessageStartingWith("lib/bad.h:3: error: 'nothing'")
                .hasFieldOrPropertyWithValue("kind", Kind.INVALID);
    }

    @Test
    void theModuleKeepsLineInformation() throws IOException {
        write(root, "a.vert", "#version 450\nvoid main() {\n\ngl_Position = vec4(1);\n}\n");
        var module = first(root).load().module();
        List<Integer> lines = new ArrayList<>();
        for (int at = 5; at < module.words().length; at = module.next(at)) {
            if (module.words()[at] == (4 << 16 | 8)) {
                lines.add(module.words()[at + 2]);
            }
        }
        assertThat(lines).contains(4);
    }

    @Test
    void theFingerprintFollowsIncludesAtAnyDepthAndOnesThatComeToShadowOthers() throws IOException {
        write(root, "app/a.frag", INCLUDER.formatted("outer.h"));
        List<Fingerprint> seen = new ArrayList<>(List.of(first(root).fingerprint()));
        for (String[] edit : new String[][] {
            {"outer.h", " #  include <inner.h>\n"}, {"inner.h", "int a;"}, {"inner.h", "int b;"}, {"app/outer.h", ""}
        }) {
            write(root, edit[0], edit[1]);
            seen.add(first(root).fingerprint());
        }
        assertThat(seen).doesNotHaveDuplicates();

        write(root, "inner.h", "no longer included");
        assertThat(first(root).fingerprint()).isEqualTo(seen.get(4));
    }

    @Test
    void withoutARepositoryAnIncludeCannotLeaveTheCorpus() throws IOException {
        Path outside = write(root, "outside.h", "float fine;\n");
        write(root, "corpus/a.frag", INCLUDER.formatted("../outside.h"));
        write(root, "corpus/b.frag", INCLUDER.formatted(outside));
        write(root, "corpus/c.frag", INCLUDER.formatted("link.h"));
        Files.createSymbolicLink(root.resolve("corpus/link.h"), outside);

        assertThat(stages(scan(root.resolve("corpus")))).hasSize(3).allSatisfy(stage -> assertThatThrownBy(stage::load)
                .hasMessageContainingAll(".frag:2", "no such file in the repository"));
    }

    @Test
    void anAppThatIsALinkReachesItsOwnIncludes() throws IOException {
        write(root, "real/sub/a.frag", INCLUDER.formatted("../lib.h"));
        write(root, "real/lib.h", "");
        Files.createSymbolicLink(Files.createDirectory(root.resolve("corpus")).resolve("app"), root.resolve("real"));
        assertThat(first(root.resolve("corpus")).load().entryPoint()).isEqualTo("main");
    }

    @Test
    void aQuoteOrALineBreakInAPathDoesNotDisturbIncludes() throws IOException {
        write(root, "a \"b\"\n/c.frag", INCLUDER.formatted("outer.h"));
        write(root, "a \"b\"\n/outer.h", "#include \"inner.h\"\n");
        write(root, "a \"b\"\n/inner.h", "");
        assertThat(first(root).load().entryPoint()).isEqualTo("main");
    }

    @Test
    void anIncludeCycleIsAnError() throws IOException {
        write(root, "a.frag", INCLUDER.formatted("loop.h"));
        write(root, "loop.h", "#include \"loop.h\"\n#include \"loop.h\"\n");
        assertThatThrownBy(first(root)::load).hasMessageContaining("nested more than 100 deep");
    }

    @Test
    void aVeryLongExpressionDoesNotOverflowTheCompilersStack() throws IOException {
        write(
                root,
                "a.frag",
                "#version 450\nlayout(location = 0) out float x;\nvoid main() { x = x" + "+x".repeat(30_000) + "; }\n");
        assertThat(first(root).load().module().idBound()).isGreaterThan(30_000);
    }

    @Test
    void aByteOrderMarkAndCrlfAreReadAndUtf16IsNamed() throws IOException {
        write(root, "a.frag", "\uFEFF" + INCLUDER.formatted("lib.h").replace("\n", "\r\n"));
        write(root, "lib.h", "\uFEFF// é\r\n");
        write(root, "b.frag", EMPTY_GLSL.getBytes(StandardCharsets.UTF_16));

        assertThat(first(root).load().entryPoint()).isEqualTo("main");
        assertThatThrownBy(stages(scan(root)).get(1)::load).hasMessageContaining("UTF-16");
    }

    @Test
    void hlslEntryPointsAreFoundByAttributeByNameOrInTheManifest() throws IOException {
        write(root, "a.hlsl", """
                cbuffer Tint : register(b0) { float4 tint; };
                float4 VSMain(float4 p : POSITION) : SV_Position { return p; }
                float4 PSMain() : SV_Target { return tint; }
                [numthreads(8, 1, 1)]
                void clear() {}
                """);
        write(root, "SkyPS.hlsl", "float4 main() : SV_Target { return 1; }\n");
        write(root, "b.hlsl", "float4 shade() : SV_Target { return 1; }\n");
        write(root, "c.hlsl", "float helper() { return 1; }\n");
        write(root, "permutations.toml", "[[shader]]\nfile = 'b.hlsl'\nentry = 'shade'\nstage = 'fs'\n");

        Corpus corpus = scan(root);
        assertThat(names(corpus))
                .containsExactly(
                        "./SkyPS.hlsl/fs",
                        "./a.hlsl#PSMain/fs",
                        "./a.hlsl#VSMain/vs",
                        "./a.hlsl#clear/cs",
                        "./b.hlsl/fs");
        assertThat(stages(corpus))
                .extracting(stage -> stage.load().module().entryPoints().get(0).name())
                .containsExactly("main", "PSMain", "VSMain", "clear", "shade");
        assertThat(corpus.warnings()).singleElement().asString().contains("c.hlsl");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.ps.hlsl", "a.frag"})
    void anEntryPointThatTheManifestMistypesIsAnError(String file) throws IOException {
        write(root, file, file.endsWith("hlsl") ? "float4 shade() : SV_Target { return 1; }\n" : EMPTY_GLSL);
        write(root, "permutations.toml", "[[shader]]\nfile = 'a.*'\nentry = 'shdae'\n");
        assertThatThrownBy(first(root)::load)
                .isInstanceOf(ShaderException.class)
                .hasMessageContaining("shdae");
    }

    private List<JobStage> shaderTest(String require, String version, String statement) throws IOException {
        write(root, "1.shader_test", """
                [require]
                GLSL %s

                [vertex shader]
                %s
                uniform mat4 transform;
                in vec4 position;
                void main() { gl_Position = transform * position; }

                [fragment shader]
                %s
                out highp vec4 color;
                void main() { %s }
                """.formatted(require, version, version, statement));
        return stages(scan(root));
    }

    @ParameterizedTest
    @CsvSource({
        ">= 1.30,",
        ">= 1.10,#version 140",
        ">= 3.30,#version 330 core",
        "ES >= 3.00,#version 300 es",
        "ES >= 3.10,",
        ">= 4.50,"
    })
    void aShaderTestGivesAShaderForEachSection(String require, String version) throws IOException {
        assertThat(shaderTest(require, version == null ? "" : version, "color = vec4(1);"))
                .extracting(stage ->
                        stage.load().module().entryPoints().get(0).stage().label())
                .containsExactlyInAnyOrder("fs", "vs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "#version 310 es"})
    void anErrorInAShaderTestHasTheLineOfTheFile(String version) throws IOException {
        assertThatThrownBy(shaderTest(">= 3.30", version, "nothing;").get(1)::load)
                .hasMessageStartingWith("1.shader_test:13: error");
    }

    @Test
    void anHlslEntryPointIsFoundWhereverItsLineStartsAndACallIsNot() {
        var text = new SourceText("""
                struct V { float4 p : SV_Position; }; V VSMain() { V v; return v; }
                    float4 PSMain() : SV_Target {
                        return pixel(1);
                    }
                """);

        assertThat(text.hlslEntryPoints()).containsOnlyKeys("VSMain", "PSMain");
    }
}
