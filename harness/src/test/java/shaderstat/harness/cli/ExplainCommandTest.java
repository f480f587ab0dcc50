package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.harness.vulkan.Radv;
import shaderstat.stats.git.Git;

class ExplainCommandTest {
    private static final String BEFORE = "compare-before";
    private static final String AFTER = "compare-after";

    private Corpora corpora;

    @BeforeEach
    void writeShaders(@TempDir Path dir) throws IOException {
        corpora = new Corpora(dir).withFive();
    }

    private Cli compareLimits() {
        return compareLimits("text");
    }

    private Cli compareLimits(String format) {
        Cli compared =
                corpora.compile("compare", "--before-set", "unroll.aggressive-iterations=16", "--format", format);
        assertThat(compared.exit()).as(compared.err()).isZero();
        return compared;
    }

    private String explain(Object... args) {
        Cli explained = corpora.cli("explain", args);
        assertThat(explained.exit()).as(explained.err()).isZero();
        return explained.out();
    }

    private String refusal(Object... args) {
        Cli explained = corpora.cli("explain", args);
        assertThat(explained.exit()).as(explained.out()).isEqualTo(ExitCode.BAD_INPUT);
        return explained.err();
    }

    /** Runs the line that a comparison ends with. */
    private static String follow(Cli compared) {
        String command =
                compared.err().lines().reduce("", (first, second) -> second).strip();
        assertThat(command).startsWith("shaderstat explain ");
        Cli explained =
                Cli.run((Object[]) command.substring("shaderstat ".length()).split(" ", -1));
        assertThat(explained.exit()).as(explained.err()).isZero();
        return explained.out();
    }

    @Test
    void oneRunGivesEachLoopWithItsArithmeticAndTheStatisticsAfterEachPass() {
        compareLimits();
        // A sine, a sum, a reciprocal, and a product that the next trip uses.
        assertThat(explain("t12", BEFORE, "--ir"))
                .containsSubsequence(
                        "loops/t12.comp/cs in 'compare-before'",
                        "loop 1 at ",
                        "t12.comp:6",
                        "induction variable: int32 from 0, + 1 a trip",
                        "trip count: 12",
                        "instr_cost: 4",
                        "unrolled: cost 4 x 12 trips = 48, budget 416",
                        "Occupancy",
                        " waves",
                        "as read",
                        "unroll",
                        "Final IR",
                        "The model's machine code",
                        "fsin")
                .doesNotContain("Warning");
    }

    @Test
    void compareEndsWithTheCommandThatExplainsItsWorstRegression() {
        assertThat(follow(compareLimits()))
                .containsSubsequence(
                        "loops/t24.comp/cs",
                        "unroll.aggressive-iterations: 16 -> 128",
                        "The runs first differ at the pass 'unroll', which changes the shader only in the run after.",
                        "-  not unrolled: 24 trips, past unroll.aggressive-iterations 16",
                        "+  unrolled: cost 4 x 24 trips = 96",
                        "-loop {");
    }

    @Test
    void oneCommandExplainsTheWorstRegressionOfDelayedCostingOnRealShaders() {
        Cli compared = corpora.cli(
                "compare",
                Corpora.sharedSpirv(),
                "--include",
                "*ssao*",
                "--gpu",
                "navi21",
                "--before",
                "cost-early",
                "--after",
                "cost-delayed");
        assertThat(follow(compared))
                .containsSubsequence("differ at the pass 'unroll'", "-  not unrolled: cost", "+  unrolled: cost");
    }

    @Test
    void aPassThatIsSwitchedOffIsNamedAndItsLoopsAreStillAnalysed() {
        corpora.compile("compare", "--after", "no-unroll");
        assertThat(explain("t4", BEFORE, AFTER))
                .contains(
                        "The runs first differ at the pass 'unroll', which changes the shader only in the run before.");
        assertThat(explain("t4", AFTER))
                .containsSubsequence("trip count: 4", "inverted", "the unroll pass did not run on it");
        assertThat(explain("sine", BEFORE, AFTER)).contains("The runs never differ", "The final IR is the same.");
    }

    @Test
    void offsetsAreListedAsFoldedOrRefused() throws IOException {
        corpora.write("shaders/flat/tile.comp", """
                #version 450
                layout(local_size_x = 64) in;
                layout(binding = 0) buffer Data { uint values[]; };
                shared uint tile[256];
                void main() {
                    tile[values[0] + 3] = 1;
                    barrier();
                    values[0] = tile[values[1] - 1];
                }
                """);
        corpora.compile("run", "--name", "a");
        assertThat(explain("tile", "a"))
                .containsPattern("shared store at .*tile.comp:6: folded 12 bytes, to base 12")
                .containsPattern("shared load at .*tile.comp:8: not folded: -4 is negative");
    }

    @Test
    void anEditedShaderPartsBeforeAnyPass() throws IOException {
        corpora.write("old/flat/sine.frag", Corpora.straight("cos(x)"));
        corpora.compile("compare", "--before-corpus", corpora.dir().resolve("old"));
        assertThat(explain("sine", BEFORE, AFTER))
                .containsSubsequence("the shader itself changed", "-%1' = fcos %0", "+%1 = fsin %0");
        assertThat(refusal("t4", BEFORE, AFTER)).contains("loops/t4.comp/cs is not in 'compare-before'");
    }

    @Test
    void aNameMayBeAsAnyReportPrintsItOrAUniquePart() {
        compareLimits();
        for (String name : new String[] {"loops/t4.comp/cs", "loops/t4.comp cs:", "loops,t4.comp,cs", "T4"}) {
            assertThat(explain(name, AFTER)).startsWith("loops/t4.comp/cs in");
        }
        assertThat(refusal("frag", AFTER))
                .contains("part of 2 shaders' names", "flat/double.frag/fs", "flat/sine.frag/fs");
        assertThat(refusal("duoble", AFTER)).contains("no shader's name has 'duoble'", "flat/double.frag/fs");
    }

    @Test
    void aChangedSourceIsReported() throws IOException {
        compareLimits();
        corpora.write("shaders/loops/t4.comp", Corpora.looping(5));
        assertThat(explain("t4", AFTER))
                .containsSubsequence("the source has changed", "no longer compiles to what", "trip count: 5");
        assertThat(explain("t12", AFTER)).containsSubsequence("the source has changed", "still compiles to what");
        Files.delete(corpora.shaders().resolve("loops/t4.comp"));
        assertThat(refusal("t4", AFTER)).contains("loops/t4.comp/cs is no longer in");
    }

    @Test
    void aBaselineIsReadFromItsCommitOnceTheFilesHaveMovedOn() throws IOException, InterruptedException {
        corpora.commitAll();
        corpora.compile("run", "--name", "base", "--commit", Git.commit(corpora.dir(), "HEAD"));
        corpora.write("shaders/loops/t4.comp", Corpora.looping(5));
        corpora.compile("run", "--name", "edited");
        assertThat(explain("t4", "base", "edited"))
                .containsSubsequence(
                        "read from commit", "-  unrolled: cost 4 x 4 trips", "+  unrolled: cost 4 x 5 trips")
                .doesNotContain("Warning");
    }

    @Test
    void anotherBuildIsReported() throws SQLException {
        compareLimits();
        try (Connection db = DriverManager.getConnection(
                        "jdbc:sqlite:" + corpora.dir().resolve("test.db"));
                Statement statement = db.createStatement()) {
            statement.execute("UPDATE run SET build = 'earlier'");
        }
        assertThat(explain("t4", AFTER)).contains("'compare-after' was made by another build of shaderstat");
    }

    @Test
    void aShaderThatDoesNotCompileGivesItsReason() throws IOException {
        compareLimits();
        corpora.write("shaders/flat/sine.frag", Corpora.straight("nonsense"));
        corpora.compile("run", "--name", "broken");
        assertThat(explain("sine", "broken"))
                .contains("It does not compile in 'broken': invalid", "nonsense")
                .doesNotContain("Warning");
    }

    @Test
    void figuresFromAFileCannotBeExplained() throws IOException {
        Path csv = corpora.write("figures.csv", "name,Instrs\nbloom,12\n");
        assertThat(refusal("bloom", csv)).contains("holds figures from a file");
    }

    @Test
    void aPageSaysSoWithoutTheFilesFolder() throws IOException {
        Path before = corpora.write("before.csv", "name,Instrs\nbloom,12\n");
        Path after = corpora.write("after.csv", "name,Instrs\nbloom,24\n");

        assertThat(Cli.run("diff", before, after, "--format", "html").out())
                .contains("holds figures from a file")
                .doesNotContain(before.getParent().toString());
    }

    @Test
    void theHtmlReportHoldsTheExplanationAndTheDiff() {
        assertThat(compareLimits("html").out())
                .contains("The runs first differ at the pass", "not unrolled: 24 trips", "class=\"removed\">-loop {");
    }

    @Test
    void aNameThatAShellWouldActOnIsQuoted() throws IOException {
        corpora.write("shaders/it's $(x).comp", Corpora.looping(100));
        assertThat(compareLimits().err()).contains(" './it'\\''s $(x).comp/cs' compare-before compare-after");
    }

    @Test
    void driverRunsGiveTheDiffOfNirAndOfAssembly() throws IOException {
        assertThat(Radv.manifest()).isNotEmpty();
        corpora.write("old/flat/sine.frag", Corpora.straight("cos(x)"));
        corpora.compile(
                "compare",
                "--backend",
                "vulkan",
                "--include",
                "sine.frag",
                "--before-corpus",
                corpora.dir().resolve("old"));
        assertThat(explain("sine", BEFORE, AFTER))
                .containsPattern("(?m)^-.* = fcos")
                .containsPattern("(?m)^\\+.* = fsin")
                .containsPattern("(?m)^\\+ *v_sin_f32")
                .doesNotContain("Warning");
    }
}
