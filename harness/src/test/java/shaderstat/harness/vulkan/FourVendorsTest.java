package shaderstat.harness.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.harness.cli.Cli;

/** RADV, NVK, Turnip and Honeykrisp on their shims, from the Mesa that {@code -Dshaderstat.mesa} names. */
class FourVendorsTest {
    private static final String GPUS = "navi31,ad102,a750,m1";

    /** Keeps N vectors live at once. */
    private static final String SHADER = """
            #version 450
            layout(local_size_x = 64) in;
            layout(binding = 0) coherent buffer B { vec4 v[]; };
            void main() {
                uint id = gl_GlobalInvocationID.x;
                %s
                for (uint i = 0; i < uint(v[0].x); i++) { %s }
                %s
            }""";

    @TempDir
    static Path folder;

    private static String mesa;

    @BeforeAll
    static void write() throws IOException {
        mesa = Radv.currentMesa();
        for (String side : List.of("before", "after")) {
            Path app = Files.createDirectories(folder.resolve(side).resolve("app"));
            Files.writeString(app.resolve("live.comp"), keepingLive(side.equals("before") ? 1 : 40));
            Files.writeString(app.resolve("same.comp"), keepingLive(2));
            // Another constant changes the code, and no count.
            Files.writeString(
                    app.resolve("constant.comp"),
                    keepingLive(1).replace("1.25", side.equals("before") ? "1.25" : "1.75"));
        }
        Files.writeString(folder.resolve("after/app/rays.comp"), """
                #version 460
                #extension GL_EXT_ray_query : require
                layout(binding = 0) uniform accelerationStructureEXT scene;
                layout(binding = 1) buffer B { bool hit; };
                void main() {
                    rayQueryEXT q;
                    rayQueryInitializeEXT(q, scene, 0, 255, vec3(0), 0, vec3(1), 1);
                    hit = rayQueryProceedEXT(q);
                }""");
    }

    private static String keepingLive(int count) {
        StringBuilder loads = new StringBuilder();
        StringBuilder work = new StringBuilder();
        StringBuilder stores = new StringBuilder();
        for (int i = 0; i < count; i++) {
            loads.append("vec4 a%d = v[id * 64 + %d];".formatted(i, i));
            work.append("a%d = sin(a%d * 1.25);".formatted(i, (i + 1) % count));
            stores.append("v[id * 64 + %d] = a%d;".formatted(i, i));
        }
        return SHADER.formatted(loads, work, stores);
    }

    private static Cli run(String command, Object... more) {
        Stream<Object> words = Stream.of(command, "--db", folder.resolve("runs.db"));
        return Cli.run(Stream.concat(words, Stream.of(more)).toArray());
    }

    private static Cli compare(String gpus, Object... more) {
        Stream<Object> words = Stream.of(
                folder.resolve("after"),
                "--before-corpus",
                folder.resolve("before"),
                "--backend",
                "vulkan",
                "--mesa",
                mesa,
                "--gpu",
                gpus);
        return run("compare", Stream.concat(words, Stream.of(more)).toArray());
    }

    @Test
    void oneRuleCatchesALossOfOccupancyOnEveryVendor() {
        Cli result = compare(GPUS, "--fail-on", "shader:Occupancy>0");

        assertThat(result.exit()).as(result.err()).isEqualTo(1);
        assertThat(result.out().lines().limit(6))
                .satisfiesExactly(
                        line -> assertThat(line).matches("GPU +Work +Occupancy +Registers +Spills +Verdict"),
                        line -> assertThat(line).matches("navi31 .*100.00% -> .*\\(1 worse\\).*Failed.*"),
                        line -> assertThat(line).matches("ad102 .*100.00% -> .*\\(1 worse\\).*Failed.*"),
                        line -> assertThat(line).matches("a750 .*100.00% -> .*\\(1 worse\\).*Failed.*"),
                        line -> assertThat(line).matches("m1 .*100.00% -> .*\\(1 worse\\).*Failed.*"),
                        line -> assertThat(line).contains("Mesa's compilers", "not from the vendors' own"));
    }

    @Test
    void aShaderThatNeedsWhatAChipLacksIsListedAndFailsNoGate() {
        Cli result = compare("navi31,m1", "--fail-on", "Spills>1000");

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.out())
                .contains("Needs what this chip lacks", "app/rays.comp/cs: SPIR-V capability RayQueryKHR");
    }

    @ParameterizedTest
    @CsvSource({"192, ad102, AD102", "750, 750, A750"})
    void theListingsHashShowsAChangeThatNoCountDoes(String id, String gpu, String heading) {
        assertThat(compare(gpu, "--format", "commit").out())
                .contains("fossil-db (" + heading + "):", "Totals from 2 (66.67% of 3)");
        assertThat(compare(gpu, "--format", "json").out()).contains("\"shim\": true");
        assertThat(run("gpus", gpu, "--mesa", mesa).out()).contains("=" + id);
    }

    @Test
    void aVariantThatOneChipCannotRunIsJudgedByTheOthers(@TempDir Path sides) throws IOException {
        String rays = Files.readString(folder.resolve("after/app/rays.comp"))
                .replace(
                        "void main() {",
                        "layout(constant_id = 0) const bool LATE = false;\nvoid main() { if (LATE) return;");
        Files.writeString(Files.createDirectory(sides.resolve("old")).resolve("rays.comp"), rays);
        Files.writeString(Files.createDirectory(sides.resolve("new")).resolve("rays.comp"), rays.replace("255", "127"));
        for (String side : List.of("old", "new")) {
            Files.writeString(sides.resolve(side).resolve("same.comp"), keepingLive(2));
        }

        Cli result = run(
                "compare",
                sides.resolve("new"),
                "--before-corpus=" + sides.resolve("old"),
                "--backend=vulkan",
                "--mesa=" + mesa,
                "--gpu=navi31,m1",
                "--fail-on=Instrs>50%");

        assertThat(result.err()).contains("other values of LATE");
        assertThat(result.exit()).as(result.err()).isZero();
    }

    @Test
    void turnipsHashDoesNotDependOnWhatWasCompiledBefore() {
        for (String side : List.of("before", "after")) {
            run("run", folder.resolve(side), "--name", side, "--gpu", "a750", "--mesa", mesa, "--no-cache", "-j1");
        }

        assertThat(run("diff", "before", "after").out()).contains("Totals from 2 (66.67% of 3)");
    }

    @Test
    void aMatrixOfASizeThatNvkLacksNeverReachesIt() throws IOException {
        Path matrices = Files.createDirectories(folder.resolve("matrices"));
        for (int size : new int[] {1, 16}) {
            Files.writeString(matrices.resolve(size + ".comp"), """
                    #version 450
                    #extension GL_KHR_cooperative_matrix : require
                    #extension GL_KHR_memory_scope_semantics : require
                    layout(local_size_x = 32) in;
                    layout(constant_id = 0) const int N = %d;
                    layout(binding = 0) buffer B { float v[]; };
                    void main() {
                        coopMatStore(coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator>(1.0), v, 0, 16, 0);
                    }""".formatted(size));
        }

        assertThat(run("run", matrices, "--name", "matrices", "--gpu", "ad102", "--mesa", mesa)
                        .err())
                .contains("1 ok, 1 unsupported", "the device lacks 1x1 accumulator matrices");
    }

    @Test
    void compileTimeIsShownOnlyWhenAskedFor() {
        assertThat(compare("navi31").out()).doesNotContain("CompileTime");
        assertThat(compare("navi31", "--stats", "CompileTime").out()).contains("CompileTime: ", "Totals from 0 ");
    }

    @Test
    void aVariableForAnotherChipIsRefused() {
        assertThat(compare("ad102", "--env", "NOUVEAU_CHIPSET=f0").err())
                .contains("asks for another chip than --gpu ad102");
    }

    @Test
    void whatTheDriverPrintsCanBeShown() {
        assertThat(compare("navi31", "--env", "RADV_DEBUG=cs,asm", "--driver-output")
                        .err())
                .contains("s_endpgm");
    }

    @Test
    void aChipWithNoModelTakesADriverBesideOneThatHasAModel() {
        run("run", folder.resolve("before"), "--name", "mixed", "--gpu", "navi21,ad102", "--mesa", mesa);

        assertThat(run("runs").out()).containsPattern("mixed@navi21 .*builtin").containsPattern("mixed@ad102 .*vulkan");
    }

    @Test
    void aChipThatCanRunNoneOfTheShadersLeavesTheVerdictToTheOthers() {
        Function<String, Cli> gate = gpus -> run(
                "compare",
                folder.resolve("after/app/rays.comp"),
                "--before-corpus=" + folder.resolve("after/app/rays.comp"),
                "--backend=vulkan",
                "--mesa=" + mesa,
                "--gpu=" + gpus,
                "--fail-on=Spills>0");

        assertThat(gate.apply("navi31,m1").exit()).isZero();
        assertThat(gate.apply("m1").exit()).isEqualTo(2);
    }
}
