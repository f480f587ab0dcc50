package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.harness.cli.Repo.frag;
import static shaderstat.harness.cli.Repo.sines;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.corpus.Corpus;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.reports.render.Format;

/** Edits that no figure would show. */
class UnmeasuredEditsTest {
    private static final String METAL = "#include \"light.h\"\nfragment float4 shade() { return light(); }\n";
    private static final String LATE = "layout(constant_id = 0) const bool LATE = false;";

    private Repo repo;

    @BeforeEach
    void create(@TempDir Path folder) {
        repo = Repo.create(folder.resolve("project")).write("shaders/app/keep.frag", frag(2));
    }

    private void writeSpirv(String name, int sines) throws IOException {
        Path source = Files.writeString(repo.top().resolveSibling("source.frag"), frag(sines));
        try (Corpus corpus = Corpus.scan(List.of(source), List.of(), List.of())) {
            int[] words = corpus.jobs().get(0).stages().get(0).load().module().words();
            Files.write(repo.top().resolve(name), SpirvModule.toBytes(words));
        }
    }

    @Test
    void everyFormatNamesAnUnreadSourceWhoseHeaderWasEdited() {
        repo.write("shaders/app/flat.metal", METAL).write("shaders/lib/light.h", "float light() { return 1; }");
        repo.commit().write("shaders/lib/light.h", "float light() { return 2; }");

        for (Format format : Format.values()) {
            String name = format.name().replace('_', '-');
            assertThat(repo.gate("HEAD", "--format", name))
                    .as(name)
                    .matches(gate -> gate.exit() == 1)
                    .extracting(gate -> gate.out())
                    .asString()
                    .contains("app/flat.metal", "which was edited");
        }
    }

    @Test
    void anAcceptanceLetsAnUnreadSourcePassAndItStaysListed() {
        repo.write("shaders/app/flat.metal", METAL).commit().write("shaders/app/flat.metal", METAL + "int more;");
        repo.write("gates.toml", "[[gates.accept]]\nshaders = '*.metal'\ncovers = ['unmeasured']\nreason = 'No Mac'");

        assertThat(repo.exits(0, "HEAD", "--config", repo.top().resolve("gates.toml")))
                .contains("Not measured", "app/flat.metal", "No Mac");
    }

    @Test
    void movesNewHeadersHostCodeAndExcludedSourcesPass() throws IOException {
        repo.write("shaders/app/flat.metal", METAL).write("shaders/app/Host.cs", "class Host {}");
        repo.write("shaders/debug/lines.frag", frag(2)).commit();
        repo.delete("shaders/app/flat.metal").write("shaders/mac/plain.metal", "// Moved.\n" + METAL);
        repo.write("shaders/app/Host.cs", "class Host { int more; }").write("shaders/lib/soon.hlsli", "float soon();");
        repo.write("shaders/debug/lines.frag", frag(30));

        assertThat(repo.exits(0, "HEAD", "--exclude", "debug")).contains("debug/lines.frag: edited, and left out");
    }

    @Test
    void aSourceIsMeasuredThroughItsCompiledFileOnlyIfThatWasRebuilt() throws IOException {
        repo.write("src/flat.metal", METAL);
        writeSpirv("shaders/app/flat.frag.spv", 5);
        repo.commit().write("src/flat.metal", METAL + "int more;");
        assertThat(repo.exits(1, "HEAD")).contains("src/flat.metal: edited, but app/flat.frag.spv is the same");

        writeSpirv("shaders/app/flat.frag.spv", 4);
        repo.exits(0, "HEAD");
    }

    @Test
    void aSourceThatNoCompilerHereTakesIsMeasuredThroughItsCompiledFile() throws IOException {
        String slang = "[shader(\"fragment\")] float4 main() : SV_Target { return 1; }";
        repo.commit().write("shaders/app/flat.slang", slang).exits(1, "HEAD");
        writeSpirv("shaders/app/flat.spv", 5);
        repo.exits(0, "HEAD");

        repo.commit().write("shaders/app/flat.slang", slang.replace("1", "2"));
        assertThat(repo.exits(1, "HEAD")).contains("app/flat.spv is the same on both sides");
        writeSpirv("shaders/app/flat.spv", 4);
        repo.exits(0, "HEAD");
    }

    @Test
    void aShaderThatLosesItsEntryPointIsNoRemoval() {
        repo.write("shaders/app/lit.hlsl", "float4 PSMain(float4 v : TEXCOORD0) : SV_Target { return v; }");
        repo.commit().write("shaders/app/lit.hlsl", "float4 shade(float4 v) { return sin(v); }");

        assertThat(repo.exits(1, "HEAD")).contains("app/lit.hlsl");
    }

    @Test
    void aShaderThatFailsOnBothSidesPassesUntilItsCodeChanges() {
        repo.write("shaders/app/lit.frag", frag("#include \"k.h\"", "oops;")).write("shaders/app/k.h", "float k;");
        repo.commit().write("shaders/app/k.h", "float k; // A remark.");
        assertThat(repo.exits(0, "HEAD")).contains("Failing on both sides", "app/lit.frag/fs");

        repo.write("shaders/app/k.h", "float k, l;");
        assertThat(repo.exits(1, "HEAD")).contains("compiles on neither side", "oops");
    }

    @Test
    void anEditBehindAConstantIsComparedAndCanBeExplained() {
        repo.write("shaders/app/cull.frag", frag(LATE, "if (LATE) {" + sines(2) + "}"))
                .commit();
        repo.write("shaders/app/cull.frag", frag(LATE, "if (LATE) {" + sines(9) + "}"));

        assertThat(repo.exits(1, "HEAD")).contains("app/cull.frag@LATE=true/fs", "1 of 3 shaders affected");
        assertThat(repo.cli("explain", "app/cull.frag@LATE=true/fs", "compare-before", "compare-after")
                        .exit())
                .isZero();
    }

    @Test
    void aConstantThatAManifestFixesKeepsItsValue() {
        repo.write("shaders/permutations.toml", "[[shader]]\nfile = 'app/cull.frag'\nconstants = { LATE = false }");
        repo.write("shaders/app/cull.frag", frag(LATE, "if (LATE) {" + sines(2) + "}"))
                .commit();
        repo.write("shaders/app/cull.frag", frag(LATE, "if (LATE) {" + sines(9) + "}"));

        assertThat(repo.exits(0, "HEAD")).doesNotContain("LATE=true");
    }

    @Test
    void aValueThatTheManifestHasBegunToListIsComparedWithTheOldCodeAtThatValue() {
        repo.write("shaders/app/cull.frag", frag(LATE, "if (LATE) {" + sines(2) + "}"))
                .commit();
        repo.write(
                "shaders/permutations.toml",
                "[[shader]]\nfile = 'app/cull.frag'\nconstants = { LATE = [false, true] }");
        repo.exits(0, "HEAD");

        repo.write("shaders/app/cull.frag", frag(LATE, "if (LATE) {" + sines(9) + "}"));
        assertThat(repo.exits(1, "HEAD")).contains("app/cull.frag@LATE=true/fs");
    }

    @Test
    void moreConstantsThanTheLimitFailByName() {
        StringBuilder constants = new StringBuilder();
        for (int id = 0; id <= 64; id++) {
            constants.append("layout(constant_id = %d) const bool C%d = false;".formatted(id, id));
        }
        repo.write("shaders/app/many.frag", frag(constants.toString(), sines(2)))
                .commit();
        repo.write("shaders/app/many.frag", frag(constants.toString(), sines(1)));

        assertThat(repo.exits(1, "HEAD"))
                .contains("app/many.frag/fs: its specialization constants have 65 other values");
    }

    @Test
    void droppedLinesAreNamedAndFailIfADefineCouldKeepThem() {
        String body = "#if 0\na *= 2.0;\n#endif\n#ifdef SHADOWS\na *= 3.0;\n#endif\n";
        repo.write("shaders/app/lit.frag", frag("", body)).commit();
        repo.write("shaders/app/lit.frag", frag("", body.replace("2.0", "4.0")));
        assertThat(repo.exits(0, "HEAD")).contains("drops lit.frag:7 in every permutation (#if 0)");

        repo.write("shaders/app/lit.frag", frag("", body.replace("3.0", "4.0")));
        assertThat(repo.exits(1, "HEAD")).contains("drops lit.frag:10 in every permutation (#ifdef SHADOWS)");

        repo.write(
                "shaders/permutations.toml",
                "[[shader]]\nfile = 'app/lit.frag'\ndefines = { SHADOWS = [false, true] }");
        assertThat(repo.exits(0, "HEAD")).doesNotContain("drops");
    }

    @Test
    void aDefineInTheProjectsFileIsComparedWithWhatTheCommitHad() {
        Path config = repo.top().resolve("shaderstat.toml");
        repo.write("shaders/app/blur.frag", frag("", "for (int i = 0; i < TAPS; i++) a = sin(a) + v;"));
        repo.write("shaderstat.toml", "[sources]\ndefines = { TAPS = 2 }").commit();
        repo.write("shaderstat.toml", "[sources]\ndefines = { TAPS = 8 }");

        assertThat(repo.exits(1, "HEAD", "--config", config)).contains("FAILED shader:Instrs>10%");
    }

    @Test
    void editedArgumentsOfACompilerCannotBeMeasured() {
        String rule = "[[compiler]]\nfiles = '*.hlsl'\nuse = 'dxc'\npath = 'false'\nargs = ['%s']";
        repo.write("shaders/app/sky.hlsl", "float4 PSMain() : SV_Target { return 1; }");
        repo.write("shaderstat.toml", rule.formatted("-O3")).commit().write("shaderstat.toml", rule.formatted("-Od"));

        assertThat(repo.exits(1, "HEAD", "--config", repo.top().resolve("shaderstat.toml")))
                .contains("shaderstat.toml: the command or script that compiles app/sky.hlsl was edited");
    }

    @Test
    void anArchiveThatWasNotFetchedFailsOnceItChanges() {
        String pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 9\n";
        repo.write("shaders/level.foz", pointer.formatted("1")).commit().exits(0, "HEAD");

        assertThat(repo.write("shaders/level.foz", pointer.formatted("2")).exits(1, "HEAD"))
                .contains("neither side");
    }

    @Test
    void aCompilersTableThatComesOrGoesChangesTheDefinesOfItsSideOnly() {
        Path config = repo.top().resolve("shaderstat.toml");
        String sources = "[sources]\ndefines = { TAPS = 4 }\n";
        String table = "[[compiler]]\nfiles = 'blur.*'\ndefines = { TAPS = %d }";
        repo.write("shaders/app/blur.frag", frag("", "for (int i = 0; i < TAPS; i++) a = sin(a) + v;"));

        repo.write("shaderstat.toml", sources).commit().write("shaderstat.toml", sources + table.formatted(8));
        assertThat(repo.exits(1, "HEAD", "--config", config)).contains("FAILED shader:Instrs>10%");

        repo.write("shaderstat.toml", sources + table.formatted(1)).commit().write("shaderstat.toml", sources);
        assertThat(repo.exits(1, "HEAD", "--config", config)).contains("FAILED shader:Instrs>10%");
    }

    @Test
    void spirvThatOnlyMovedWithItsEditedSourceIsStale() throws IOException {
        repo.write("shaders/old/flat.metal", METAL + sines(8));
        writeSpirv("shaders/old/flat.spv", 2);
        repo.commit().git("mv", "shaders/old", "shaders/new");
        repo.exits(0, "HEAD");

        assertThat(repo.write("shaders/new/flat.metal", METAL + sines(9)).exits(1, "HEAD"))
                .contains("new/flat.spv is the same on both sides");
    }

    @Test
    void anEditedTemplateCountsUntilItsHeaderIsMadeAgainOnEachSide() {
        String loop = "for (int i = 0; i < TAPS; i++) a = sin(a) + v;";
        repo.write("shaders/app/blur.frag", frag("#include \"taps.gen.h\"", loop));
        repo.write("shaders/app/taps.gen.h", "#define TAPS 8").write("cmake/taps.gen.h.in", "#define TAPS 2");
        repo.commit().write("cmake/taps.gen.h.in", "#define TAPS 8");
        assertThat(repo.exits(1, "HEAD")).contains("taps.gen.h.in: edited, but app/taps.gen.h is the same");

        repo.write(".gitignore", "").commit();
        repo.write("shaders/app/taps.gen.h", "#define TAPS 2").write("cmake/taps.gen.h.in", "#define TAPS 2");
        repo.exits(0, "HEAD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"app/big.pixel", "debug/big.frag"})
    void aShaderMayBePutAsideButNotGrowOnTheWay(String name) throws IOException {
        repo.write("shaders/app/big.frag", frag(8)).commit().delete("shaders/app/big.frag");
        repo.write("shaders/" + name, frag(8)).exits(0, "HEAD", "--exclude", "debug");

        assertThat(repo.write("shaders/" + name, frag(12)).exits(1, "HEAD", "--exclude", "debug"))
                .contains(name + ": edited, and no measured shader comes from it");
    }

    @Test
    void anEntryPointWithAnUnusualNameIsMeasuredBesideTheUsualOnes() {
        String hlsl = """
                float4 VSMain(float4 p : POSITION) : SV_Position { return p; }
                float4 %s(float4 v : TEXCOORD0) : SV_Target { float4 a = v; %s return a; }
                """;
        repo.write("shaders/app/lit.hlsl", hlsl.formatted("PSMain", sines(2))).commit();
        repo.write("shaders/app/lit.hlsl", hlsl.formatted("Shade", sines(8)));

        assertThat(repo.exits(1, "HEAD")).contains("FAILED shader:Instrs>10%", "lit.hlsl#Shade/fs");
    }

    @Test
    void aNewHeaderIsNoShaderForSpeakingOfMain() {
        repo.commit().write("shaders/app/noise.glsl", "// Call it from main().\nfloat domain(float x) { return x; }");

        repo.exits(0, "HEAD");
    }

    @Test
    void allThatARuleWatchesMayComeOrGo() throws IOException {
        repo.write("shaders/old/a.frag", frag(3)).commit().delete("shaders/old/a.frag");
        repo.write("shaders/new/b.frag", frag("", "a = cos(a);"));

        repo.exits(0, "HEAD", "--fail-on", "app=old:Instrs>0", "--fail-on", "shader=new/*:Instrs>0");
        repo.exits(2, "HEAD", "--fail-on", "shader=nwe/*:Instrs>0");
    }

    @Test
    void spirvFollowsItsSourceThroughAChangeOfName() throws IOException {
        repo.write("src/flat.metal", METAL + sines(8));
        writeSpirv("shaders/app/flat_ps.spv", 2);
        repo.commit().delete("src/flat.metal").write("src/lit.metal", METAL + sines(9));
        writeSpirv("shaders/app/lit_ps.spv", 20);
        assertThat(repo.exits(1, "HEAD")).contains("app/flat_ps.spv: left over from src/flat.metal");

        assertThat(repo.delete("shaders/app/flat_ps.spv").exits(1, "HEAD")).contains("FAILED shader:Instrs>10%");

        writeSpirv("shaders/app/lit_ps.spv", 2);
        assertThat(repo.exits(1, "HEAD")).contains("app/lit_ps.spv: the same on both sides");
        repo.write("src/lit.metal", METAL + sines(8)).exits(0, "HEAD");
    }

    @Test
    void aShaderMayLeaveTheCorpusButNotGrowOnTheWay() throws IOException {
        repo.write("shaders/app/big.frag", frag(8)).commit().delete("shaders/app/big.frag");
        repo.write("engine/big.frag", frag(8)).exits(0, "HEAD");

        assertThat(repo.write("engine/big.frag", frag(12)).exits(1, "HEAD"))
                .contains("app/big.frag: edited, and moved out of the corpus to engine/big.frag");
    }

    @Test
    void droppedLinesAreFollowedIntoANewHeader() {
        String block = "#ifdef HQ\n%s#endif\n";
        repo.write("shaders/app/a.frag", frag("", block.formatted(sines(3)))).commit();
        repo.write("shaders/app/a.frag", frag("", "#include \"hq.h\"\n"));
        repo.write("shaders/app/hq.h", block.formatted(sines(3))).exits(0, "HEAD");

        assertThat(repo.write("shaders/app/hq.h", block.formatted(sines(5))).exits(1, "HEAD"))
                .contains("the preprocessor drops hq.h:5-6");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1 | #ifdef GL_ES          | #ifdef GL_ES
        1 | #if AT_LEAST(3)       | #if AT_LEAST(3)
        0 | #if AT_LEAST(2)       | 1 of 2 shaders affected
        0 | #if __VERSION__ > 400 | 1 of 2 shaders affected
        """)
    void theCompilerIsAskedAboutAConditionThatOnlyItCanDecide(int exit, String condition, String said) {
        String source = frag("#define AT_LEAST(n) (2 >= n)", condition + "\na *= 3.0;\n#endif\n");
        repo.write("shaders/app/lit.frag", source).commit().write("shaders/app/lit.frag", source.replace("3.0", "5.0"));

        assertThat(repo.exits(exit, "HEAD")).contains(said);
    }

    @Test
    void theHostsHalfOfAHeaderAndADefaultThatIsAlwaysOverriddenAreNamedAndPass() {
        String header = "#ifndef TAPS\n#define TAPS 7\n#endif\n#ifdef VULKAN\n#else\nint host = 7;\n#endif\n";
        repo.write("shaders/app/lit.frag", frag("#include \"shared.h\"", "a *= TAPS;"));
        repo.write("shaders/app/shared.h", header).commit().write("shaders/app/shared.h", header.replace('7', '8'));

        assertThat(repo.exits(0, "HEAD", "-DTAPS=3")).contains("drops shared.h:2,6");
    }

    @ParameterizedTest
    @CsvSource({"7.0, shadow", "BIAS 3, BIAS", "TAPS = 2, TAPS"})
    void aDefinitionThatOnlyDroppedLinesUseIsNotMeasured(String edited, String name) {
        String header = """
            #define BIAS 3
            const int TAPS = 2;
            vec4 shadow(vec4 a) {
                return a * 7.0 + TAPS + BIAS;
            }
            vec4 lit(vec4 a) { return shadow(a); }
            """;
        repo.write("shaders/app/lit.frag", frag("#include \"light.h\"", "#ifdef SHADOWS\na = lit(a);\n#endif\n"));
        repo.write("shaders/app/light.h", header).commit();
        repo.write("shaders/app/light.h", header.replace(edited, edited + "1"));

        assertThat(repo.exits(1, "HEAD")).contains("changes " + name + ", and", "(#ifdef SHADOWS)");
        repo.exits(0, "HEAD", "-DSHADOWS");
    }

    @ParameterizedTest
    @CsvSource({"int N = 0, for (int i = 0; i < N; i++)", "float N = 0.0, if (N > 0.0)"})
    void aConstantThatIsZeroIsTriedAtOne(String constant, String guard) {
        String declaration = "layout(constant_id = 0) const " + constant + ";";
        repo.write("shaders/app/lit.frag", frag(declaration, guard + "{" + sines(2) + "}"))
                .commit();
        repo.write("shaders/app/lit.frag", frag(declaration, guard + "{" + sines(9) + "}"));

        assertThat(repo.exits(1, "HEAD")).contains("app/lit.frag@N=1/fs");
    }

    @Test
    void renumberedFilesAreFollowedButACopyDoesNotStandInForItsOriginal() throws IOException {
        repo.write("shaders/app/1.frag", frag(20))
                .write("shaders/app/2.frag", frag(3))
                .commit();
        repo.delete("shaders/app/1.frag").write("shaders/app/2.frag", frag(20)).write("shaders/app/3.frag", frag(3));
        assertThat(repo.exits(0, "HEAD")).contains("0 of 3 shaders affected");

        repo.write("shaders/app/1.frag", frag(20)).exits(1, "HEAD");
    }

    @ParameterizedTest
    @CsvSource({"1, blur_v2", "1, blur2", "1, FastBlur", "0, blurb", "0, bloom"})
    void aFileThatIsWrittenAnewIsKnownByTheWordsOfItsName(int exit, String name) throws IOException {
        repo.write("shaders/app/blur.frag", frag("", "a = cos(a);")).commit().delete("shaders/app/blur.frag");

        repo.write("shaders/app/" + name + ".frag", frag(20)).exits(exit, "HEAD");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1 | fs_sky.sc  | $input v_color~void main() { gl_FragColor = v_color * 7; }
        1 | sky.spvasm | %1 = OpConstant %float 7
        1 | sky.mat    | material { name : sky }~fragment { float f = 7; }
        1 | sky.txt    | #define A~precision mediump float;~void main() { gl_FragColor = vec4(7); }
        0 | Host.cs    | using System;~class Host { string s = @"~uniform mat4 m;~gl_Position"; int n = 7; }
        0 | host.cpp   | const char *s = R"(~#version 330~uniform mat4 m;)"; int n = 7;
        0 | notes.md   | # Notes~uniform buffers hold 7 lights.
        """)
    void shaderSourceIsToldFromHostCodeAndProse(int exit, String name, String lines) {
        String text = lines.replace('~', '\n');
        repo.write("shaders/app/" + name, text).commit().write("shaders/app/" + name, text.replace('7', '8'));

        repo.exits(exit, "HEAD");
    }

    @Test
    void aNewModuleWithoutAnEntryPointPasses() {
        repo.commit().write("shaders/lib/noise.slang", "module noise;\npublic float noise() { return 1; }");

        repo.write("shaders/lib/noise.wgsl", "fn noise() -> f32 { return 1.0; }")
                .exits(0, "HEAD");
    }

    @Test
    void anUnreadSourceInAZipArchiveCounts() throws IOException {
        writeZip(frag(3), METAL);
        repo.commit();
        writeZip(frag(2), "// A remark.\n" + METAL);
        repo.exits(0, "HEAD");

        writeZip(frag(3), METAL + "int more;");
        assertThat(repo.exits(1, "HEAD")).contains("game/flat.metal: edited");
    }

    private void writeZip(String frag, String metal) throws IOException {
        try (FileSystem zip =
                FileSystems.newFileSystem(repo.top().resolve("shaders/game.zip"), Map.of("create", true))) {
            Files.writeString(zip.getPath("sky.frag"), frag);
            Files.writeString(zip.getPath("flat.metal"), metal);
        }
    }

    @Test
    void declarationsForAnotherApiAreNamedAndPass() {
        repo.commit().write("shaders/app/keep.frag", frag("#ifdef GL_ES\nprecision mediump float;\n#endif", sines(2)));

        assertThat(repo.exits(0, "HEAD")).contains("drops keep.frag:3");
    }

    @Test
    void aConstantMayBeRenamedRenumberedAndTurnedRoundAtOnce() {
        String early = "layout(constant_id = 3) const bool EARLY = true;";
        repo.write("shaders/app/cull.frag", frag(LATE, "if (LATE) {" + sines(4) + "}"))
                .commit();

        repo.write("shaders/app/cull.frag", frag(early, "if (!EARLY) {" + sines(4) + "}"))
                .exits(0, "HEAD");
        repo.write("shaders/app/cull.frag", frag(early, "if (!EARLY) {" + sines(9) + "}"))
                .exits(1, "HEAD");
    }

    @Test
    void aHeaderOfAFailingShaderMayMove() throws IOException {
        repo.write("shaders/app/lit.frag", frag("#include \"k.h\"", "oops;")).write("shaders/app/k.h", "float k;");
        repo.commit().delete("shaders/app/k.h").write("shaders/app/lit.frag", frag("#include \"../lib/j.h\"", "oops;"));

        repo.write("shaders/lib/j.h", "float k;").exits(0, "HEAD");
        repo.write("shaders/lib/j.h", "float k, j;").exits(1, "HEAD");
    }

    @Test
    void aBinaryModelIsNoMeshShader() {
        repo.write("shaders/app/ogre.mesh", "\0\0model 1").commit();

        repo.write("shaders/app/ogre.mesh", "\0\0model 2")
                .write("shaders/app/orc.mesh", "\0\0")
                .exits(0, "HEAD");
    }

    @Test
    void aSmallFileIsFollowedIntoOneForEachStage() throws IOException {
        String vertex = "float4 VSMain(float4 p : POSITION) : SV_Position { return p; }\n";
        String pixel = "float4 PSMain(float4 v : TEXCOORD0) : SV_Target { return sin(v); }\n";
        repo.write("shaders/app/sky.hlsl", vertex + pixel).commit().delete("shaders/app/sky.hlsl");
        repo.write("shaders/app/sky_vs.hlsl", vertex);

        repo.write("shaders/app/sky_ps.hlsl", pixel.replace("sin(v)", "sin(cos(sin(v)))"))
                .exits(1, "HEAD");
    }
}
