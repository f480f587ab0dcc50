package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts of examples/engine, against a stand-in for their hosts. */
class ExampleScriptsTest {
    private static final Path SCRIPTS =
            Path.of(System.getProperty("shaderstat.checkout"), "examples/engine/ci/shaderstat");

    @TempDir
    Path job;

    private FakeHost host;
    private final Map<String, String> variables = new HashMap<>();

    @BeforeEach
    void startHost() throws Exception {
        host = new FakeHost();
        for (String name : List.of("GITHUB_API_URL", "GITHUB_SERVER_URL", "CI_API_V4_URL", "CI_JOB_URL")) {
            variables.put(name, host.url());
        }
        for (String name : List.of("GH_TOKEN", "GITLAB_TOKEN", "CI_JOB_TOKEN")) {
            variables.put(name, FakeHost.TOKEN);
        }
        variables.putAll(Map.of(
                "GITHUB_REPOSITORY",
                "o/r",
                "GITHUB_RUN_ID",
                "1",
                "GITHUB_RUN_ATTEMPT",
                "1",
                "CI_PROJECT_ID",
                "1",
                "CI_PROJECT_PATH",
                "o/r",
                "CI_DEFAULT_BRANCH",
                "main",
                "CI_OPEN_MERGE_REQUESTS",
                "o/r!7,o/r!9"));
        assumeTrue(shell("command -v curl && command -v jq").exit() == 0, "curl or jq is not installed");
    }

    @AfterEach
    void stopHost() {
        host.close();
    }

    private Cli shell(String command) throws Exception {
        Path errors = Files.createTempFile(job, "errors", null);
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-ec", command).directory(job.toFile()).redirectError(errors.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().putAll(variables);
        builder.environment().put("SCRIPTS", SCRIPTS.toString());
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Cli(process.waitFor(), out.strip(), Files.readString(errors));
    }

    private Cli script(String name, String arguments) throws Exception {
        return shell("sh \"$SCRIPTS/" + name + ".sh\" " + arguments);
    }

    /** A night on a new machine, which adds a letter to the history. */
    private Cli night(String name, String letter) throws Exception {
        String script = "sh \"$SCRIPTS/" + name + ".sh\" ";
        return shell("rm -f history.db; " + script + "get-history; printf " + letter + " >>history.db; " + script
                + "put-history; cat history.db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aLaterPushUpdatesOurOwnCommentOnWhateverPageItIs(String name) throws Exception {
        IntStream.range(0, 120).forEach(i -> host.comment("visitor", "<!-- shaderstat --> quoted"));
        Path text = Files.createDirectory(job.resolve("shader-report")).resolve("comment.md");

        for (String verdict : List.of("Passed", "Failed \"$HOME\"")) {
            Files.writeString(text, "<!-- shaderstat -->\n" + verdict);
            assertThat(script(name, "comment 7").exit()).isZero();
        }

        assertThat(host.comments).hasSize(121);
        assertThat(host.comments.get(0)).containsEntry("body", "<!-- shaderstat --> quoted");
        assertThat(host.comments.get(120).get("body").toString()).startsWith("<!-- shaderstat -->\nFailed \"$HOME\"");
    }

    @Test
    void withoutATokenGitLabGetsNoCommentAndTheJobGoesOn() throws Exception {
        variables.remove("GITLAB_TOKEN");

        assertThat(script("gitlab", "comment").exit()).isZero();
        assertThat(host.comments).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aNightThatCannotFetchOrStoreTheHistoryLosesNoneOfIt(String name) throws Exception {
        assertThat(night(name, "a").out()).isEqualTo("a");
        for (String failing : List.of("GET /(repos|projects)/.*", "GET /store/.*", "(POST|PUT) .*")) {
            host.failing = failing;
            assertThat(night(name, "x").exit()).as(failing).isNotZero();
        }
        host.failing = "none";

        assertThat(night(name, "b").out()).isEqualTo("ab");
    }

    @Test
    void gitHubsHistoryOutlivesNewerReleasesAndABrokenUploadInThreeCopies() throws Exception {
        night("github", "a");
        IntStream.range(0, 150).forEach(i -> host.releases.add(0, Map.of("id", 5000 + i, "tag_name", "v" + i)));
        host.assets.add(Map.of("id", 9999, "state", "starter"));
        night("github", "b");
        night("github", "c");

        assertThat(night("github", "d").out()).isEqualTo("abcd");
        assertThat(host.releases)
                .filteredOn(release -> release.containsValue("shaderstat-history"))
                .singleElement()
                .satisfies(release -> assertThat(release).containsEntry("draft", true));
        assertThat(host.assets)
                .filteredOn(asset -> asset.containsValue("uploaded"))
                .hasSize(3);
    }

    @Test
    void aBranchPipelineFindsTheMergeBaseAlsoInAForkWhoseMainIsWhatItProposes() throws Exception {
        String commit = "git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m ";
        String base = shell("git init -q -b main o/r.git; cd o/r.git; " + commit + "base; git rev-parse HEAD; cd ../..;"
                        + "git init -q -b main; git remote add origin o/r.git; git pull -q origin main; " + commit
                        + "ours;"
                        + "cd o/r.git; " + commit + "theirs")
                .out();
        variables.put("CI_SERVER_URL", job.toString());

        variables.put("CI_COMMIT_BRANCH", "topic");
        assertThat(script("gitlab", "base").out()).isEqualTo(base).hasSize(40);
        variables.put("CI_COMMIT_BRANCH", "main");
        assertThat(script("gitlab", "base")).isEqualTo(new Cli(0, "", ""));
        variables.put("CI_PROJECT_PATH", "fork/r");
        assertThat(script("gitlab", "base").out()).isEqualTo(base);
    }
}
