package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.harness.cli.Repo.frag;
import static shaderstat.harness.cli.Repo.sines;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.corpus.Corpus;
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
            ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asIntBuffer().put(words);
            Files.write(repo.top().resolve(name), bytes.array());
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
}
