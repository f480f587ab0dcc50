package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunInfo;
import shaderstat.stats.git.Git;
import shaderstat.stats.store.Store;

/** Each command runs in a process of its own, since a series starts from its working folder. */
class SeriesTest {
    @TempDir
    Path dir;

    private Corpora project;
    private final List<String> commits = new ArrayList<>();

    @BeforeEach
    void makeRepository() throws IOException {
        project = new Corpora(dir);
        project.write(".gitignore", "shaderstat.db*\nout/\n");
        project.write("shaders/app/still.frag", Corpora.straight("x * x"));
        git("init", "-q", "-b", "trunk");
    }

    private String git(String... arguments) throws IOException {
        String date = (1_700_000_000 + 86_400 * commits.size()) + " +0000";
        Map<String, String> who = Map.of(
                "GIT_AUTHOR_NAME",
                "t",
                "GIT_AUTHOR_EMAIL",
                "t@example.com",
                "GIT_COMMITTER_NAME",
                "t",
                "GIT_COMMITTER_EMAIL",
                "t@example.com",
                "GIT_COMMITTER_DATE",
                date);
        return Git.text(Git.run(dir, who, new byte[0], arguments)).strip();
    }

    private void commit(String subject, String file, String text) throws IOException {
        project.write(file, text);
        git("add", "-A");
        git("commit", "-qm", subject);
        commits.add(git("rev-parse", "HEAD"));
    }

    private static String sines(int count) {
        return Corpora.straight("sin(".repeat(count) + "x" + ")".repeat(count));
    }

    private Cli series(String... options) throws Exception {
        List<String> args = new ArrayList<>(List.of("series", commits.get(0) + "..trunk", "--gpu", "navi21"));
        args.addAll(List.of(options));
        Path errors = dir.resolve(".git/errors");
        Process process = Histories.processOn(System.getProperty("java.class.path"), List.of(), args.toArray())
                .directory(dir.toFile())
                .redirectErrorStream(false)
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .redirectError(errors.toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Cli(process.waitFor(), out, Files.readString(errors));
    }

    private String row(Cli series, int commit) {
        return series.out()
                .lines()
                .filter(line -> line.startsWith(commits.get(commit).substring(0, 10)))
                .findFirst()
                .orElseThrow(() -> new AssertionError(series));
    }

    @Test
    void eachCommitGetsARowAndARunAndThoseThatChangeSomethingABlock() throws Exception {
        commit("Start", "shaders/app/wave.frag", sines(1));
        commit("Write a note", "notes.txt", "text");
        commit("Add waves", "shaders/app/wave.frag", sines(9));
        project.write("shaders/app/wave.frag", "an edit that is not committed");

        Cli series = series("shaders", "--record");

        assertThat(series.exit()).as(series.err()).isZero();
        assertThat(row(series, 1)).containsPattern("Write a note +navi21 +0 +same");
        assertThat(row(series, 2)).containsPattern("Add waves +navi21 +1 +\\+");
        assertThat(series.out())
                .containsOnlyOnce("Totals from 1 (50.00% of 2) affected shaders:")
                .contains("estimates");
        assertThat(dir.resolve("shaders/app/wave.frag")).hasContent("an edit that is not committed");
        try (Store store = Store.open(dir.resolve("shaderstat.db"), Catalogue.standard())) {
            RunInfo last = store.info(commits.get(2).substring(0, 10));
            assertThat(store.runs()).hasSize(3);
            assertThat(last.time()).isEqualTo(Instant.ofEpochSecond(1_700_000_000 + 2 * 86_400));
            assertThat(last.origin().branch()).isEqualTo("trunk");
        }
    }

    @Test
    void theFirstBadCommitIsWhereSmallStepsFirstAddUpToTooMuch() throws Exception {
        // A sine is two instructions, a multiplication and v_sin, so the sixth step is the first past 10.
        for (int step = 0; step < 10; step++) {
            commit("Step " + step, "shaders/app/wave.frag", sines(1 + step));
        }

        Cli series = series("shaders", "--first-bad", "--fail-on", "shader:VALU>10");

        assertThat(series.exit()).as(series.err()).isEqualTo(1);
        assertThat(series.out()).endsWith("\n" + commits.get(6) + " Step 6\n");
        assertThat(series.err().lines().filter(line -> line.startsWith("["))).hasSizeLessThanOrEqualTo(6);
    }

    @Test
    void aCommitSuppliesItsRevisionAndABrokenOneIsSkipped() throws Exception {
        project.write("shaders/app/loop.comp", Corpora.looping(24));
        commit("Start", "rev.toml", "extends = 'default'\n");
        commit("Mistype", "rev.toml", "extend = 'default'\n");
        commit("Stop unrolling", "rev.toml", "extends = 'no-unroll'\n");

        Cli series = series("shaders", "--rev", "rev.toml");

        assertThat(row(series, 1)).contains("Skipped", "unknown key");
        assertThat(row(series, 2)).containsPattern("navi21 +1 +-");
    }

    @Test
    void aBuildRunsInOneKeptCheckoutAndNeverInTheWorkTree() throws Exception {
        String build =
                "mkdir -p out/app && echo built >>out/log && ! grep -q broken wave.in && cp wave.in out/app/wave.frag";
        commit("Start", "wave.in", sines(1));
        commit("Add waves", "wave.in", sines(9));
        commit("Break it", "wave.in", "broken");

        Cli series = series("out", "--build", build, "--fail-on", "Instrs>1000%");

        assertThat(row(series, 1)).containsPattern("navi21 +1 +\\+");
        assertThat(row(series, 2)).contains("Skipped", "--build exited with 1");
        assertThat(series.exit()).as("the last commit was not measured").isEqualTo(2);
        assertThat(dir.resolve("out")).doesNotExist();
        assertThat(dir.resolve(".git/shaderstat-series/checkout/out/log")).hasContent("built\nbuilt\nbuilt\n");
    }

    @Test
    void aCommitThatEditsWhatIsNotMeasuredFailsItsGate() throws Exception {
        commit("Start", "shaders/app/blur.metal", "kernel void blur() {}");
        commit("Edit", "shaders/app/blur.metal", "kernel void blur() { int x; }");

        Cli series = series("shaders", "--fail-on", "Instrs>1%");

        assertThat(series.exit()).isEqualTo(1);
        assertThat(series.out()).contains("app/blur.metal");
        assertThat(row(series, 1)).endsWith("Failed: every change is measured");
    }
}
