package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuningTest {
    /** The usual limit alone decides, and the loops have 4, 12 and 24 trips. */
    private static final String BASE = "extends = 'default'\noptions.unroll.aggressive-iterations = 0\n";

    private Corpora project;
    private Path base;

    @BeforeEach
    void makeProject(@TempDir Path dir) throws IOException {
        project = new Corpora(dir).withFive();
        base = project.write("base.toml", BASE);
    }

    private Cli bisect(Path after, String rule) {
        Cli compare = project.compile("compare", "--before", base, "--after", after);
        assertThat(compare.exit()).as(compare.err()).isZero();
        return project.cli("bisect", "compare-before", "compare-after", "--fail-on", rule);
    }

    @Test
    void ofFiveDifferencesBisectNamesTheOneThatRegresses() throws IOException {
        String steps = Cli.run("passes", "default").out().split("\\[options]", -1)[0];
        Path after = project.write(
                "after.toml", "extends = 'base.toml'\n" + steps.replaceFirst("\n]", "\n\"cse\",\n]") + """
                        [options]
                        form-selects.limit = 3
                        offsets.mode = "iterative"
                        unroll.max-iterations = 8
                        unroll.max-growth = 200000
                        """);
        Cli bisect = bisect(after, "Loops>0");
        assertThat(bisect.out())
                .startsWith("5 differences")
                .contains("Compiled 2 affected shaders")
                .containsPattern("unroll.max-iterations: 32 -> 8 +\\+2 +100% +2\n")
                .contains("Worst for Loops: unroll.max-iterations: 32 -> 8")
                .containsPattern("add cse +0 +0\n")
                .endsWith("fails with just this:\n  unroll.max-iterations: 32 -> 8\n");
    }

    @Test
    void aRegressionThatTakesTwoDifferencesIsSharedBetweenThem() throws IOException {
        project.write(
                "base.toml",
                "extends = 'default'\noptions.unroll = { max-iterations = 32, aggressive-iterations = 32 }");
        Path after = project.write(
                "after.toml",
                "extends = 'default'\noptions.form-selects.limit = 3\noptions.unroll = { max-iterations = 16, aggressive-iterations = 0 }");
        assertThat(bisect(after, "Loops>0").out())
                .containsPattern("unroll.max-iterations: 32 -> 16 +\\+0.5 +50% +0\n")
                .endsWith("just this:\n  unroll.aggressive-iterations: 32 -> 0  +  unroll.max-iterations: 32 -> 16\n");
    }

    @Test
    void bisectRefusesRunsThatTheSourcesNoLongerGive() throws IOException {
        project.compile("compare", "--before", "no-unroll");
        project.write("shaders/loops/t4.comp", Corpora.looping(5));
        Cli bisect = project.cli("bisect", "compare-before", "compare-after");
        assertThat(bisect.exit()).isEqualTo(2);
        assertThat(bisect.err()).contains("1 of the affected shaders no longer compile as");
    }

    @Test
    void aSweepTotalsEachCombinationAndMarksTheFront() throws IOException {
        Path csv = project.dir().resolve("s.csv");
        Path page = project.dir().resolve("s.html");
        Cli sweep = project.compile(
                "sweep",
                "--rev",
                base,
                "--set",
                "unroll.max-iterations=0,8,16",
                "--set",
                "unroll.enabled=true,false",
                "--stats",
                "loops,loops_unrolled",
                "-o",
                csv,
                "-o",
                page);
        assertThat(Files.readAllLines(csv))
                .containsExactly(
                        "gpu,unroll.max-iterations,unroll.enabled,Loops,LoopsUnrolled,shaders,failing,pareto,estimated",
                        "navi21,0,true,3,0,5,0,0,1",
                        "navi21,0,false,3,0,5,0,0,1",
                        "navi21,8,true,2,1,5,0,0,1",
                        "navi21,8,false,3,0,5,0,0,1",
                        "navi21,16,true,1,2,5,0,0,1",
                        "navi21,16,false,3,0,5,0,0,1",
                        "navi21,32,true,0,3,5,0,1,1");
        assertThat(sweep.out()).containsPattern("32 +true +0 +base +3 +base +\\*");
        assertThat(page)
                .content()
                .contains("Pareto front", "unroll.max-iterations=8")
                .as("Loops rises from zero")
                .contains("Loops, total")
                .doesNotContain("[\"Infinity\"");
    }

    @Test
    void pointsThatTradeOneStatisticForAnotherAreAllOnTheFront() {
        Cli sweep = project.compile(
                "sweep",
                "--rev",
                base,
                "--set",
                "unroll.max-iterations=0,16,32",
                "--stats",
                "Loops,IrInstrs",
                "--format",
                "csv");
        List<String> rows = sweep.out().lines().skip(1).toList();
        assertThat(rows).hasSize(3).allMatch(row -> row.endsWith(",1"));
    }

    @Test
    void aSweepOfAnUnknownStatisticIsRefusedBeforeAnyWork() {
        assertThat(project.compile("sweep", "--set", "unroll.max-iterations=1,2", "--stats", "Instr")
                        .err())
                .contains("Did you mean Instrs?");
    }
}
