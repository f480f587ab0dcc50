package shaderstat.stats.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static shaderstat.stats.Runs.info;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunInfo.Origin;
import shaderstat.stats.RunSelector;
import shaderstat.stats.git.Git;
import shaderstat.stats.store.StoredRun;

class RunHistoryTest {
    private static final List<RunInfo> RUNS = List.of(
            info("n1", Instant.EPOCH, "navi21", "aaa1", "main", "v1"),
            info("p1", Instant.EPOCH, "polaris10", "aaa1", "main"),
            info("n2", Instant.EPOCH, "navi21", "bbb2", "main"),
            info("p2", Instant.EPOCH, "polaris10", "bbb2", "main"),
            info("n3", Instant.EPOCH, "navi21", "ccc3", "topic"),
            info("try", Instant.EPOCH, "navi21", "ccc3", "topic", Origin.SCRATCH));

    @TempDir
    Path folder;

    private String select(String selector, String gpu, String partner, Map<String, String> environment) {
        var stored = RUNS.stream().map(run -> new StoredRun(0, run, 1, 1, 0)).toList();
        RunInfo other = RUNS.stream()
                .filter(run -> run.name().equals(partner))
                .findFirst()
                .orElse(null);
        return new RunHistory(stored, gpu, new Checkout(folder, environment))
                .select(RunSelector.parse(selector), RunHistory.Role.ALONE, other)
                .name();
    }

    @ParameterizedTest
    @CsvSource({
        "latest, , , n3",
        "latest~1, , , n2",
        "latest~1, , n3, n2",
        "latest, polaris10, , p2",
        "branch:main, , , p2",
        "branch:main~1, , , p1",
        "branch:main, , n3, n2",
        "branch:main, , n2, n1",
        "commit:AAA, navi21, , n1",
        "label:v1, , , n1",
        "label:scratch, , , try"
    })
    void aSelectorStaysWithinOneGpu(String selector, String gpu, String partner, String expected) {
        assertThat(select(selector, gpu, partner, Map.of())).isEqualTo(expected);
    }

    @Test
    void aMergeRequestIsComparedWithItsBaseAndNotWithTheNewestRun() {
        assertThat(select("merge-base", null, "n3", Map.of("CI_MERGE_REQUEST_DIFF_BASE_SHA", "aaa1")))
                .isEqualTo("n1");
    }

    @Test
    void aRunOfUncommittedEditsIsNoBaselineForItsCommit() throws IOException {
        Path shader = Files.writeString(folder.resolve("a.frag"), "old");
        Git.ask(folder, "init", "-b", "main");
        Git.ask(folder, "add", ".");
        Git.ask(folder, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Add a shader");
        Checkout checkout = new Checkout(folder, Map.of());
        Origin clean = checkout.origin(null, null, List.of());
        Files.writeString(shader, "edited");
        Origin edited = checkout.origin(null, null, List.of());
        String[] labels = edited.labels().toArray(String[]::new);
        List<StoredRun> runs = List.of(
                new StoredRun(0, info("base", Instant.EPOCH, "navi21", clean.commit(), "main"), 1, 1, 0),
                new StoredRun(0, info("trial", Instant.EPOCH, "navi21", edited.commit(), "main", labels), 1, 1, 0));

        RunInfo chosen = new RunHistory(runs, null, checkout)
                .select(RunSelector.parse("merge-base:main"), RunHistory.Role.BASELINE, null);

        assertThat(clean.labels()).isEmpty();
        assertThat(chosen.name()).isEqualTo("base");
    }

    @Test
    void aMergeBaseWithNoRunIsSaidSo() {
        assertThatThrownBy(() -> select("merge-base", null, "n3", Map.of("CI_MERGE_REQUEST_DIFF_BASE_SHA", "ddd4")))
                .hasMessage("merge-base: the database has no run of the merge base, commit ddd4 (navi21 builtin)");
    }

    @Test
    void steppingBackTooFarSaysHowManyThereAre() {
        assertThatThrownBy(() -> select("latest~3", null, null, Map.of())).hasMessageContaining("only 3 runs");
    }

    @Test
    void gitLabAndGitHubNameTheOrigin() {
        var gitlab = Map.of("CI_COMMIT_SHA", "abc", "CI_COMMIT_BRANCH", "main", "CI_PIPELINE_SOURCE", "schedule");
        var github = Map.of("GITHUB_SHA", "def", "GITHUB_HEAD_REF", "fix", "GITHUB_BASE_REF", "main");

        assertThat(new Checkout(folder, gitlab).origin(null, null, List.of("mine")))
                .isEqualTo(new Origin("abc", "main", List.of("mine", "scheduled")));
        assertThat(new Checkout(folder, github).origin("123", null, List.of()))
                .isEqualTo(new Origin("123", "fix", List.of("merge-request")));
    }

    @Test
    void gitNamesTheOriginAndTheMergeBaseElsewhere() {
        assumeFalse(Git.ask(folder, "--version").isEmpty(), "git is not installed");
        Git.ask(folder, "init", "-b", "main");
        String base = commit("base");
        commit("later on main");
        Git.ask(folder, "checkout", "-b", "topic", base);
        String head = commit("on topic");
        var checkout = new Checkout(folder, Map.of());

        assertThat(Stream.of(base, head)).doesNotHaveDuplicates().doesNotContain("");
        assertThat(checkout.origin(null, null, List.of())).isEqualTo(new Origin(head, "topic", List.of()));
        assertThat(checkout.mergeBase("main")).isEqualTo(base);
    }

    private String commit(String message) {
        Git.ask(
                folder,
                "-c",
                "user.name=t",
                "-c",
                "user.email=t@example.org",
                "commit",
                "--allow-empty",
                "-m",
                message);
        return Git.commit(folder, "HEAD");
    }
}
