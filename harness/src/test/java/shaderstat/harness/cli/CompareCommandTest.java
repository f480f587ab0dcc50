package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
    private Corpora project;

    @BeforeEach
    void makeProject(@TempDir Path dir) throws IOException {
        project = new Corpora(dir).withFive();
    }

    @Test
    void aComparisonForOtherGpusReplacesTheLastOne() {
        project.compile("compare", "--before", "no-unroll");
        Cli second = project.compile("compare", "--gpu", "polaris10", "--after", "no-unroll");

        assertThat(project.cli("diff", "compare-before", "compare-after").out())
                .contains("Loops: 0 -> 3")
                .isEqualTo(second.out());
    }

    @Test
    void reportsWhatTwoRunsAndADiffWould() {
        Cli compare = project.compile("compare", "--before", "no-unroll", "--after", "default", "--no-cache");
        project.compile("run", "--name", "a", "--rev", "no-unroll", "--no-cache");
        project.compile("run", "--name", "b", "--no-cache");
        assertThat(compare.out())
                .contains("Loops: 3 -> 0")
                .isEqualTo(project.cli("diff", "a", "b").out());
    }

    @Test
    void nearlyAllRealShadersCompileAndSharingPassesBetweenThreadsChangesNoRow() {
        Path spirv = Corpora.sharedSpirv();
        Cli compare = project.cli(
                "compare", spirv, "--gpu", "sienna_cichlid", "--before", "no-unroll", "-j", 2, "--no-cache");
        assertThat(compare.exit()).isZero();
        assertThat(compare.out()).contains("affected shaders:");
        List<String> rows = project.export("compare-after").lines().skip(1).toList();
        assertThat(rows).hasSize(3629).noneMatch(row -> row.contains(",failed,"));
        assertThat(rows).filteredOn(row -> row.contains(",ok,")).hasSizeGreaterThanOrEqualTo(3593);

        project.cli("run", spirv, "--gpu", "navi21", "--name", "alone", "-j", 1, "--no-cache");
        assertThat(project.export("alone").lines().skip(1).toList()).isEqualTo(rows);
    }

    @Test
    void aSettingAppliesToTheSideAfterAndMayFailAGate() {
        Cli compare = project.compile("compare", "--set", "unroll.enabled=false", "--fail-on", "Loops>2");
        assertThat(compare.exit()).isEqualTo(1);
        assertThat(compare.out()).contains("Loops: 0 -> 3");
    }

    @Test
    void theCommitFormatCallsTheGpuWhatTheUserDid() {
        Cli compare = project.cli(
                "compare", project.shaders(), "--gpu", "sienna_cichlid", "--before", "no-unroll", "--format", "commit");
        assertThat(compare.out()).contains("(Sienna Cichlid)", "Totals from 3 (60.00% of 5) affected shaders:");
    }

    @Test
    void comparesTheCorpusWithACommitAndCompilesWhatTheyShareOnce() throws Exception {
        project.commitAll();
        project.write("shaders/flat/sine.frag", Corpora.straight("sin(x) * cos(x)"));
        Cli compare = project.compile("compare", "--before-corpus", "HEAD", "--no-cache");
        assertThat(compare.err()).contains("Compiled 6 distinct");
        assertThat(compare.out()).contains("Totals from 1 (20.00% of 5)");
    }

    @Test
    void aShaderThatNoLongerCompilesFailsTheComparison() throws IOException {
        Path old = new Corpora(project.dir().resolve("old")).withFive().shaders();
        project.write("shaders/flat/sine.frag", Corpora.straight("undeclared"));
        assertThat(project.compile("compare", "--before-corpus", old).exit()).isEqualTo(1);
    }

    @Test
    void aRevisionFromGitExtendsTheFilesOfTheSameCommit() throws Exception {
        Path revision = project.write("revs/mine.toml", "extends = '../base.toml'");
        project.write("base.toml", "extends = 'no-unroll'");
        project.commitAll();
        project.write("base.toml", "extends = 'default'");
        assertThat(project.compile("compare", "--before", "HEAD:" + revision, "--after", revision)
                        .out())
                .contains("Loops: 3 -> 0");
        assertThat(project.compile("compare", "--before", "nope:" + revision).err())
                .contains("no commit 'nope'");
        assertThat(project.compile("compare", "--before", "HEAD:" + revision + "x")
                        .err())
                .contains("no such file");
    }

    @Test
    void itReplacesItsOwnRunsAndNeverAUsers() {
        project.compile("compare", "--before", "no-unroll");
        assertThat(project.compile("compare", "--before", "no-offsets").exit()).isZero();
        project.compile("run", "--name", "compare-after", "--replace");
        Cli refused = project.compile("compare", "--before", "no-unroll");
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("already a run named 'compare-after'");
    }
}
