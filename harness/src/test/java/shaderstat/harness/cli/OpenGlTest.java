package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.harness.vulkan.Radv;

class OpenGlTest {
    private static final Path SHADERS = Path.of("src/test/resources/shaderstat/harness/opengl/shaders");

    @TempDir
    static Path folder;

    private static Map<String, CSVRecord> radeonsi;

    @BeforeAll
    static void compileOnRadeonsi() throws IOException {
        run(SHADERS, "radeonsi", "--gpu", "navi21");
        radeonsi = rows("radeonsi");
    }

    @ParameterizedTest
    @CsvSource({"core, vs fs", "compatibility, vs fs", "es, vs fs", "assembly, fs", "compute, cs", "separate, vs gs"})
    void eachKindOfProgramCompiles(String name, String stages) {
        for (String stage : stages.split(" ", -1)) {
            assertThat(figure("good/" + name + ".shader_test/" + stage, "Code Size"))
                    .isPositive();
        }
    }

    @Test
    void figuresAreTheShadersOwn() {
        assertThat(figure("good/compute.shader_test/cs", "LDS")).isEqualTo(256 * Float.BYTES);
    }

    @Test
    void linkingDropsAnUnreadOutputAndASeparableProgramKeepsIt() {
        assertThat(figure("good/core.shader_test/vs", "VSOutputs")).isEqualTo(1);
        assertThat(figure("good/alone.shader_test/vs", "VSOutputs")).isEqualTo(2);
        assertThat(figure("good/separate.shader_test/gs", "GSOutputs")).isEqualTo(2);
    }

    @Test
    void looseFilesAreLinkedWhereTheirNamesPairUp() {
        assertThat(figure("loose/sky.vert/vs", "VSOutputs")).isEqualTo(1);
        assertThat(figure("loose/lone.vert/vs", "VSOutputs")).isEqualTo(2);
        assertThat(figure("loose/sprite.geom/gs", "GSOutputs")).isEqualTo(1);
        assertThat(radeonsi).containsKey("loose/sky.frag/fs").doesNotContainKey("loose/sky.frag/vs");
    }

    @Test
    void aFileHasItsPartnerWhateverIsSelectedAndIsCompiledAgainWhenThatChanges() throws IOException {
        Path corpus = Files.createDirectory(folder.resolve("edited"));
        Files.copy(SHADERS.resolve("loose/sky.vert"), corpus.resolve("sky_vs.glsl"));
        List<String> outputs = new ArrayList<>();
        for (String colour : List.of("used", "used * dFdx(unused)")) {
            Files.writeString(
                    corpus.resolve("sky_fs.glsl"),
                    "#version 330\nin vec4 used, unused;\nout vec4 colour;\nvoid main() { colour = " + colour
                            + "; }\n");
            String name = "edit" + outputs.size();
            run(corpus, name, "--gpu", "navi21", "--include", "sky_vs.glsl");
            outputs.add(rows(name).get("./sky_vs.glsl/vs").get("VSOutputs"));
        }

        assertThat(outputs).containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            bad/typo.shader_test      | invalid     | bad/typo.shader_test:15: error: `missing' undeclared
            bad/assembly.shader_test  | invalid     | bad/assembly.shader_test:6: error: syntax error
            loose/old.frag            | invalid     | loose/old.frag:4: error: `missing' undeclared
            bad/mismatch.shader_test  | invalid     | linking bad/mismatch.shader_test: error: vertex shader output
            bad/extension.shader_test | unsupported | needs GL_EXT_never_written
            bad/future.shader_test    | unsupported | needs GLSL 9.90: the device has GLSL 4.60
            """)
    void whatDoesNotCompileHasTheReasonInItsRow(String name, String status, String reason) {
        assertThat(radeonsi.get(name + "/fs").get("status")).isEqualTo(status);
        assertThat(radeonsi.get(name + "/fs").get("note")).startsWith(reason);
    }

    @ParameterizedTest
    @CsvSource({"a750, binning_vs, non-nops", "m1, vs, code size", "gm204, fs, gpr", "ga102, fs, Max warps/SM"})
    void eachDriverGivesItsOwnStatistics(String gpu, String stage, String statistic) throws IOException {
        run(SHADERS, gpu, "--gpu", gpu, "--include", "good/core.shader_test");

        assertThat(Integer.parseInt(
                        rows(gpu).get("good/core.shader_test/" + stage).get(statistic)))
                .isPositive();
    }

    @Test
    void aSecondRunComesFromTheCache() {
        assertThat(run(SHADERS, "again", "--gpu", "navi21").err()).contains("Compiled 0 distinct");
    }

    @Test
    void aRunPairsWithALogOnEitherSide() throws IOException {
        String line = "db/shaders/good/core.shader_test - Shader Stats: SGPRS: %s Code Size: %d (PS, W64)\n";
        String row = "good/core.shader_test/fs";
        int size = figure(row, "Code Size");
        Path log = Files.writeString(folder.resolve("run.log"), line.formatted(figure(row, "SGPRS"), size + 4));

        assertThat(cli("diff", log, "radeonsi", "--format", "commit").out())
                .startsWith("shader-db")
                .contains("Code Size: " + (size + 4) + " -> " + size);
        assertThat(cli("diff", "radeonsi", log, "--format", "commit").out())
                .contains("Code Size: " + size + " -> " + (size + 4));
    }

    @Test
    void explainShowsTheCodeOfThatStageAlone() {
        assertThat(cli("explain", "good/core.shader_test/fs", "radeonsi").out())
                .contains("MESA_SHADER_FRAGMENT", "v_interp_p1_f32")
                .doesNotContain("shader: MESA_SHADER_VERTEX");
    }

    private static int figure(String row, String statistic) {
        assertThat(radeonsi.get(row).get("note")).isEmpty();
        return Integer.parseInt(radeonsi.get(row).get(statistic));
    }

    private static Cli run(Path corpus, String name, Object... options) {
        List<Object> args = new ArrayList<>(List.of("run", corpus, "--backend", "opengl", "--name", name));
        args.addAll(List.of("--mesa", Radv.currentMesa()));
        args.addAll(List.of(options));
        return cli(args.toArray());
    }

    private static Map<String, CSVRecord> rows(String run) throws IOException {
        Map<String, CSVRecord> rows = new HashMap<>();
        CSVFormat withHeader = CSVFormat.RFC4180.builder().setHeader().get();
        for (CSVRecord row : CSVParser.parse(cli("export", run, "--notes").out(), withHeader)) {
            rows.put(row.get("app") + "/" + row.get("shader") + "/" + row.get("stage"), row);
        }
        return rows;
    }

    private static Cli cli(Object... args) {
        List<Object> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--db", folder.resolve("runs.db")));
        Cli result = Cli.run(all.toArray());
        assertThat(result.exit()).as(result.err()).isZero();
        return result;
    }
}
