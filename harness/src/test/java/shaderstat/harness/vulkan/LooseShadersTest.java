package shaderstat.harness.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.StageInput;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.driver.DriverListings;
import shaderstat.harness.vulkan.loose.LoosePipeline;
import shaderstat.harness.vulkan.recipe.Recipe;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

class LooseShadersTest {
    /** Thirty-two sines, each at least one instruction, that count only if the input varies and the output is read. */
    private static final String WORK =
            "vec4 work(vec4 v) { for (int i = 0; i < 8; i++) v = sin(v * 3.0 + 1.0); return v; }\n";

    private static final Map<String, String> STAGES = Map.of(
            "vert", """
                    layout(location = 3) in vec4 a;
                    layout(location = 1) out Block { flat ivec2 n; mat2 m; vec4 v[2]; } o;
                    void main() { o.v[1] = WORK(a); gl_Position = a; }""",
            "tesc", """
                    layout(vertices = 4) out;
                    layout(location = 0) in vec4 a[];
                    layout(location = 2) patch out vec4 o;
                    void main() { o = WORK(a[gl_InvocationID]); gl_TessLevelOuter[0] = 2.0; }""",
            "tese", """
                    layout(quads) in;
                    layout(location = 0) in vec4 a[];
                    layout(location = 1) patch in vec4 p;
                    layout(location = 0) out vec4 o;
                    void main() { o = WORK(a[1] + p); gl_Position = gl_in[0].gl_Position; }""",
            "geom", """
                    layout(lines) in;
                    layout(points, max_vertices = 1) out;
                    layout(location = 0) in vec4 a[];
                    layout(location = 0) out vec4 o;
                    void main() { o = WORK(a[1]); gl_Position = gl_in[0].gl_Position; EmitVertex(); }""",
            "frag", """
                    layout(location = 5) in vec4 a;
                    layout(location = 2) out uvec4 o;
                    void main() { o = uvec4(WORK(a) * 9.0); }""",
            "comp", """
                    layout(local_size_x = 64) in;
                    layout(set = 2, binding = 7) buffer B { vec4 v[]; } b;
                    layout(binding = 1) uniform texture2D t[3];
                    layout(binding = 1) uniform sampler s;
                    layout(push_constant) uniform P { mat4 m; } p;
                    void main() {
                        uint i = gl_LocalInvocationIndex;
                        b.v[i] = WORK(p.m * textureLod(sampler2D(t[2], s), b.v[i].xy, 0.0));
                    }""");

    private static final Map<String, String> REFUSED = Map.of(
            "pushes.comp", """
                    layout(push_constant) uniform P { vec4 v[100]; } p;
                    layout(binding = 0) buffer B { vec4 v; } b;
                    void main() { b.v = p.v[99]; }""",
            "vendor.comp", """
                    #extension GL_NV_shader_sm_builtins : require
                    layout(binding = 0) buffer B { uint v; } b;
                    void main() { b.v = gl_SMCountNV; }""");

    private static final String TWO_DESCRIPTORS = """
            layout(binding = 0) buffer B { vec4 v; } b;
            layout(binding = %d) uniform sampler2D t;
            void main() { b.v = textureLod(t, b.v.xy, 0.0); }""";

    @TempDir
    static Path folder;

    private static Backend backend;
    private static RunTable table;

    @BeforeAll
    static void compile() throws IOException {
        for (var stage : STAGES.entrySet()) {
            write("busy." + stage.getKey(), WORK + stage.getValue().replace("WORK", "work"));
            write("idle." + stage.getKey(), stage.getValue().replace("WORK", ""));
        }
        for (var shader : REFUSED.entrySet()) {
            write(shader.getKey(), shader.getValue());
        }
        write("clashes.comp", TWO_DESCRIPTORS.formatted(0));
        write("apart.comp", TWO_DESCRIPTORS.formatted(1));
        backend = Radv.navi21();
        table = Radv.run(backend, folder, 1);
    }

    @AfterAll
    static void close() {
        if (backend != null) {
            backend.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"vert, vs", "tesc, tcs", "tese, tes", "geom, gs", "frag, fs", "comp, cs"})
    void workBetweenAnInputAndAnOutputIsCountedInTheShadersOwnRow(String extension, String stage) {
        int busy = Radv.row(table, "busy." + extension, stage);
        int idle = Radv.row(table, "idle." + extension, stage);
        assertThat(table.status(busy)).as(table.note(busy)).isEqualTo(Status.OK);
        assertThat(Radv.value(table, busy, "Instrs") - Radv.value(table, idle, "Instrs"))
                .isGreaterThanOrEqualTo(32);
    }

    @Test
    void partnersGetNoRows() {
        assertThat(table.size()).isEqualTo(2 * STAGES.size() + REFUSED.size() + 2);
    }

    @Test
    void collidingBindingsGiveTheCodeOfBindingsThatAreApart() {
        Column hashes = table.column(Catalogue.standard().statistic("Hash"));
        int clashes = Radv.row(table, "clashes", "cs");

        assertThat(table.status(clashes)).as(table.note(clashes)).isEqualTo(Status.OK);
        assertThat(hashes.hash(clashes)).isEqualTo(hashes.hash(Radv.row(table, "apart", "cs")));
    }

    @ParameterizedTest
    @CsvSource({"pushes, 1600 bytes of push constants", "vendor, capability ShaderSMBuiltinsNV"})
    void whatTheDeviceCannotTakeIsRefusedWithItsCause(String shader, String cause) {
        int row = Radv.row(table, shader, "cs");
        assertThat(table.status(row)).isEqualTo(Status.UNSUPPORTED);
        assertThat(table.note(row)).contains(cause);
    }

    @Test
    void listingsShowTheShaderAtEachLevel() {
        try (Corpus corpus = Radv.scan(folder.resolve("busy.frag"));
                DriverListings listings = DriverListings.reopen(
                        new VulkanApi(), backend.targets().get(0).description())) {
            var byStage = listings.byStage(corpus.jobs().get(0));
            assertThat(listings.sameDriver()).isTrue();
            assertThat(byStage).containsOnlyKeys("fs");
            Map<String, String> texts = byStage.get("fs");
            assertThat(texts.get("NIR Shader(s)")).contains("fsin");
            assertThat(texts.get("ACO IR")).contains("v_sin_f32");
            assertThat(texts.get("Assembly")).contains("v_sin_f32", "s_endpgm");
        }
    }

    @Test
    void aDamagedModuleGivesARecipeOrAReasonAndNeverAnInternalError() {
        Random random = new Random(1);
        int refused = 0;
        try (Corpus corpus = Radv.scan(folder)) {
            for (Job job : corpus.jobs()) {
                StageInput whole = job.stages().get(0).load();
                for (int round = 0; round < Integer.getInteger("shaderstat.rounds", 150); round++) {
                    int[] words = whole.module().words().clone();
                    int at = random.nextInt(SpirvModule.HEADER_WORDS, words.length);
                    words[at] = random.nextBoolean() ? random.nextInt(words[3]) : words[at] ^ (1 << random.nextInt(32));
                    try {
                        var damaged = new StageInput(whole.stage(), SpirvModule.of(words), "main", Map.of(), 0);
                        assertThat(LoosePipeline.recipe(damaged, false, Recipe.Listings.NONE)
                                        .steps())
                                .isNotEmpty();
                    } catch (ShaderException expected) {
                        refused++;
                    }
                }
            }
        }
        assertThat(refused).isPositive();
    }

    private static void write(String name, String source) throws IOException {
        Files.writeString(folder.resolve(name), "#version 450\n" + source + "\n");
    }
}
