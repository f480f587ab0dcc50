package shaderstat.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.util.spvc.Spv.SpvDecorationBinding;
import static org.lwjgl.util.spvc.Spv.SpvOpDecorate;
import static org.lwjgl.util.spvc.Spv.SpvOpLoopMerge;
import static shaderstat.corpus.Fixtures.EMPTY_GLSL;
import static shaderstat.corpus.Fixtures.first;
import static shaderstat.corpus.Fixtures.instructions;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.util.spvc.Spv;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.JobStage;
import shaderstat.ir.ShaderException.Kind;
import shaderstat.ir.spirv.SpirvModule;

/** Sources as projects really write them, through the bundled compiler. */
class OrdinarySourcesTest {
    private static final String PIXEL = "float4 main() : SV_Target { return 1; }\n";

    @TempDir
    Path root;

    private static void assertAllLoad(Corpus corpus) {
        assertThat(stages(corpus))
                .allSatisfy(stage -> assertThat(stage.load().stage().label()).isEqualTo(stage.label()));
    }

    @Test
    void anExtensionThatOtherLanguagesShareCountsOnlyForShaderText() throws IOException {
        write(root, "a.vs", EMPTY_GLSL);
        write(root, "b.cs", "[numthreads(1, 1, 1)] void main() {}");
        write(root, "c.frag", PIXEL);
        write(root, "Program.cs", "using System;\nclass Program { string s = @\"\n" + EMPTY_GLSL + "\"; }");
        write(root, "figure.ps", new byte[] {0, 1, 2});

        Corpus corpus = scan(root);
        assertThat(names(corpus)).containsExactly("./a.vs/vs", "./b.cs/cs", "./c.frag/fs");
        assertThat(corpus.warnings()).isEmpty();
        assertAllLoad(corpus);
    }

    @Test
    void noFileInAShaderLanguageIsPassedOverInSilence() throws IOException {
        write(root, "a.slang", "[shader(\"compute\")] [numthreads(1, 1, 1)] void run() {}");
        write(root, "b.wgsl", "@compute @workgroup_size(1) fn run() {}");
        write(root, "c.metal", "kernel void run() {}");

        Corpus corpus = scan(root);
        assertThatThrownBy(stages(corpus).get(0)::load).hasMessageContaining("use = \"slang\"");
        assertThatThrownBy(stages(corpus).get(1)::load).hasMessageContaining("use = \"naga\"");
        assertThat(corpus.passedOver()).extracting(PassedOver::name).containsExactly("c.metal");
        assertThat(corpus.warnings()).singleElement().asString().contains("c.metal");
    }

    @Test
    void aFileThatOnlyDefinesAndIncludesIsAShaderEvenIfAnotherIncludesIt() throws IOException {
        write(root, "body.hlsli", "#pragma once\nRWBuffer<float> b; [numthreads(N, 1, 1)] void main() { b[0] = N; }");
        write(root, "BlurCS.hlsl", "#define N 4\n#include \"body.hlsli\"\n#include \"body.hlsli\"\n");
        write(root, "BlurCS_wide.hlsl", "#define WIDE\n#include \"BlurCS.hlsl\"\n");
        write(root, "body.h", "#version 450\nvoid main() { int n = N; }");
        write(root, "tint.frag", "#define N 4\n#include \"body.h\"\n");

        assertThat(names(scan(root))).containsExactly("./BlurCS.hlsl/cs", "./BlurCS_wide.hlsl/cs", "./tint.frag/fs");
        assertAllLoad(scan(root));
    }

    @Test
    void semanticsTellEntryPointsAndStagesThatNoNameDoes() throws IOException {
        write(root, "basic.fx", """
                struct Out { float4 p : SV_Position; };
                Out VSShared(float4 p) { Out o; o.p = p; return o; }
                Out VSPlain(float4 p : POSITION) { return VSShared(p); }
                float4 white() : SV_Target { return 1; }
                """);
        write(root, "tint.hlsl", PIXEL);

        assertThat(names(scan(root))).containsExactly("./basic.fx#VSPlain/vs", "./basic.fx#white/fs", "./tint.hlsl/fs");
        assertAllLoad(scan(root));
    }

    @ParameterizedTest
    @CsvSource({
        "../../config.h, ../config.h",
        "lib//f.h, lib/f.h",
        "Lib/F.h, lib/f.h",
        "..\\..\\shaders\\lib\\f.h, lib/f.h"
    })
    void anIncludeIsFoundAnywhereInTheRepositoryUnderOneName(String written, String name) throws IOException {
        Files.createDirectory(root.resolve(".git"));
        write(root, "config.h", "float f;");
        write(root, "shaders/lib/f.h", "float f;");
        write(root, "shaders/permutations.toml", "");
        write(root, "shaders/app/a.frag", "#version 450\n#include \"" + written + "\"\nvoid main() { f = 1; }");

        JobStage stage = first(root.resolve("shaders"));
        assertThat(stage.files()).extracting(InputFile::name).containsExactly("app/a.frag", name, "permutations.toml");
        assertThat(stage.files().get(1).text()).isEqualTo("float f;");
        assertThat(stage.load().entryPoint()).isEqualTo("main");
        assertThatThrownBy(stage.withEdits(Map.of(name, "\nwrong;"))::load).hasMessageStartingWith(name + ":2: error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../.git/config", "../../outside.h"})
    void anIncludeReachesNeitherGitsFolderNorBeyondTheRepository(String written) throws IOException {
        write(root, "outside.h", "");
        write(root, "project/.git/config", "");
        write(root, "project/shaders/a.frag", "#version 450\n#include \"" + written + "\"\nvoid main() {}");

        assertThatThrownBy(first(root.resolve("project/shaders"))::load).hasMessageContaining("no such file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.vert | 110 | attribute vec2 uv; void main() { gl_TexCoord[1].xy = uv; gl_FrontColor = gl_LightSource[0].diffuse * gl_Color; gl_Position = ftransform(); }
            a.frag | 120 | uniform sampler2D texture; uniform sampler2DShadow s; varying vec3 sample; float round(float x) { return x; } void main() { gl_FragData[1] = texture2D(texture, sample.xy) * round(shadow2D(s, sample).r) * gl_Fog.color; }
            a.frag | 100 | precision mediump float; const float max = 4.0; uniform samplerCube c; void main() { gl_FragColor = textureCube(c, vec3(max)); }
            a.frag | 330 | uniform float taps[] = float[](0.25, max(0.5, 1.0)); out vec4 o; void main() { float same[2] = taps; o = vec4(same[1]); }
            a.vert | 460 core | uniform mat4 m; void main() { gl_Position = m[gl_VertexID]; }
            a.comp | 450 | layout(local_size_z = 128) in; void main() {}
            """)
    void openGlsOwnGlslCompilesWithItsLinesWhereTheyWere(String name, String version, String code) throws IOException {
        write(root, name, "// A comment\n#version " + version + "\n" + code + "\n");
        assertAllLoad(scan(root));

        write(root, name, "// A comment\n#version " + version + "\n" + code + "\nwrong;");
        assertThatThrownBy(first(root)::load).hasMessageStartingWith(name + ":4: error");
    }

    @Test
    void anHlslLoopStaysAsWrittenUnlessADriverIsToHaveIt() throws IOException {
        write(root, "a.hlsl", """
                RWStructuredBuffer<float> data;
                void put(RWStructuredBuffer<float> b, uint i) { b[i] = 0.xx.y; }
                [numthreads(1, 1, 1)] void CSMain() { [unroll] for (uint k = 0; k < 4; k++) put(data, k); }
                """);

        assertThat(instructions(first(root).load().module(), SpvOpLoopMerge)).hasSize(1);
        assertThat(instructions(first(root).loadForDriver().module(), SpvOpLoopMerge))
                .isEmpty();
    }

    @Test
    void eachClassOfRegisterHasBindingsOfItsOwn() throws IOException {
        write(root, "a.ps.hlsl", """
                cbuffer C : register(b1) { float2 uv; };
                SamplerState s : register(s1);
                Texture2D t : register(t1);
                RWStructuredBuffer<float4> u : register(u1);
                float4 main() : SV_Target { return t.Sample(s, uv) + u[0]; }
                """);

        assertThat(instructions(first(root).load().module(), SpvOpDecorate))
                .filteredOn(operands -> operands.get(1) == SpvDecorationBinding)
                .extracting(operands -> operands.get(2))
                .containsExactlyInAnyOrder(1, 17, 33, 161);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.ps.hlsl | template <typename T> T id(T x) { return x; } float4 main() : SV_Target { return id(1); } | use = "dxc"
            a.ps.hlsl | #define F(...) float4(__VA_ARGS__)\\nfloat4 main() : SV_Target { return F(1, 2, 3, 4); } | use = "dxc"
            a.ps.hlsl | [[vk::ext_builtin_input(23)]] static const bool b; float4 main() : SV_Target { return b; } | vk::ext_builtin_input
            a.rint | [shader("intersection")] void main() {} | use = "dxc"
            a.rgen | [[vk::shader_record_ext]] cbuffer B { float f; }; [shader("raygeneration")] void main() {} | use = "dxc"
            a.comp | #version 460\\n#extension GL_EXT_of_the_future : require\\nvoid main() {} | newer glslc
            """)
    void whatIsBeyondTheBundledCompilerIsUnsupportedAndNamesAnother(String name, String code, String advice)
            throws IOException {
        write(root, name, code.replace("\\n", "\n"));
        assertThatThrownBy(first(root)::load)
                .hasFieldOrPropertyWithValue("kind", Kind.UNSUPPORTED)
                .hasMessageContaining(advice);
    }

    @Test
    void aCrashOfTheCompilerCostsOneShader() throws IOException {
        write(root, "a.hlsl", "ByteAddressBuffer b;\nfloat4 PSMain() : SV_Target { return b.Load4(); }\n");
        write(root, "b.frag", EMPTY_GLSL);

        List<JobStage> stages = stages(scan(root));
        assertThatThrownBy(stages.get(0)::load).hasMessageStartingWith("a.hlsl: shaderc crashed with SIGSEGV");
        assertThat(stages.get(1).load().entryPoint()).isEqualTo("main");
    }

    @Test
    void anErrorQuotesItsLineAndNamesAMacroThatThisPermutationLacks() throws IOException {
        write(root, "a.comp", """
                #version 450
                #ifdef HALF
                #define A_TYPE float
                #endif
                #define B_TYPE int
                buffer A { B_TYPE b; A_TYPE a; };
                void main() {}
                """);

        assertThatThrownBy(first(root)::load)
                .hasMessageEndingWith("nothing defines A_TYPE [in: buffer A { B_TYPE b; A_TYPE a; };]");
    }

    @Test
    void hlslRayTracingStagesHaveTheirOwnInstructionsAndStorage() throws IOException {
        write(root, "rays.hlsl", """
            struct Colour { float3 rgb; };
            struct Shadow { float light; };
            RaytracingAccelerationStructure scene : register(t0);
            [shader("closesthit")]
            void Hit(inout Colour colour : SV_RayPayload, in BuiltInTriangleIntersectionAttributes hit) {
                RayDesc ray = { WorldRayOrigin(), 0.0, float3(hit.barycentrics, 1), 9.0 };
                Shadow shadow = { 0.0 };
                TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xff, 0, 1, 1, ray, shadow);
                colour.rgb = shadow.light;
                CallShader(GeometryIndex(), colour);
            }
            [shader("miss")] void Miss(inout Shadow shadow) { shadow.light = 1; }
            """);
        Corpus corpus = scan(root);
        assertThat(names(corpus)).containsExactly("./rays.hlsl#Hit/rchit", "./rays.hlsl#Miss/rmiss");
        assertAllLoad(corpus);

        // Legalising leaves only the variables that are used.
        SpirvModule module = stages(corpus).get(0).loadForDriver().module();
        List<Integer> opcodes = new ArrayList<>();
        List<Integer> storage = new ArrayList<>();
        for (int at = SpirvModule.HEADER_WORDS; at < module.words().length; at = module.next(at)) {
            opcodes.add(module.words()[at] & 0xffff);
            if ((module.words()[at] & 0xffff) == Spv.SpvOpVariable) {
                storage.add(module.words()[at + 3]);
            }
        }
        assertThat(opcodes)
                .containsSubsequence(
                        Spv.SpvOpTypeAccelerationStructureKHR, Spv.SpvOpTraceRayKHR, Spv.SpvOpExecuteCallableKHR)
                .doesNotContain(Spv.SpvOpTypeImage, Spv.SpvOpExecutionMode);
        assertThat(storage)
                .containsExactlyInAnyOrder(
                        Spv.SpvStorageClassUniformConstant,
                        Spv.SpvStorageClassInput,
                        Spv.SpvStorageClassInput,
                        Spv.SpvStorageClassIncomingRayPayloadKHR,
                        Spv.SpvStorageClassHitAttributeKHR,
                        Spv.SpvStorageClassRayPayloadKHR,
                        Spv.SpvStorageClassCallableDataKHR);
    }

    @Test
    void anEffectsTechniquesArePassedOverAndAnIncludeMayStartFromTheRoot() throws IOException {
        write(root, "lib/map.fxh", "sampler2D map;");
        write(root, "fx/sky.fx", """
            #include "/lib/map.fxh"
            float4 PS(float2 uv : TEXCOORD0) : COLOR { return tex2D(map, uv); }
            technique Sky < string author = "a"; > {
                pass First { PixelShader = compile ps_2_0 PS(); }
            }
            """);
        Corpus corpus = scan(root);

        assertThat(names(corpus)).containsExactly("fx/sky.fx/fs");
        assertAllLoad(corpus);
    }

    @Test
    void aMacroMayGoOnOverSeveralLinesInEveryVersion() throws IOException {
        for (String version : List.of("100", "120", "330")) {
            write(
                    root,
                    version + ".vert",
                    "#version " + version + "\n#define ONE \\\r\n 1.0\nvoid main() { gl_Position = vec4(ONE); }");
        }
        assertAllLoad(scan(root));
    }

    @Test
    void anIncludeMayBeWrittenWithBackslashes() throws IOException {
        write(root, "util/new/Compat.h", "#define ONE 1.0\n");
        String includes = "#if 0\n#include \"host\\Math.h\"\n#endif\n#include \"util\\new\\Compat.h\"\n";
        write(root, "a.hlsl", includes + PIXEL.replace("1", "ONE"));
        write(root, "b.vert", "#version 450\n" + includes + "void main() { gl_Position = vec4(ONE); }");

        assertAllLoad(scan(root));
    }
}
