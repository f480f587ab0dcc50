package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.harness.cli.Repo.frag;
import static shaderstat.harness.cli.Repo.sines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --before-corpus} takes for the side before, and what follows a shader there under another name. */
class SideBeforeTest {
    private Repo repo;

    @BeforeEach
    void create(@TempDir Path folder) {
        repo = Repo.create(folder.resolve("project")).write("shaders/app/keep.frag", frag(2));
    }

    private Repo submodule(String folder) {
        repo.register(folder);
        return Repo.create(repo.top().resolve(folder));
    }

    @Test
    void aBranchMeansTheMergeBaseAndTheReportNamesBothCommits() {
        String base = repo.write("shaders/app/a.frag", frag(9)).commit().git("rev-parse", "--short=10", "HEAD");
        repo.write("shaders/app/a.frag", frag(3)).commit().git("checkout", "-q", "-b", "topic", base);
        String head = repo.commit().git("rev-parse", "--short=10", "HEAD");

        assertThat(repo.exits(0, "main")).contains(base, head).doesNotContain("corpus differs");
        repo.exits(1, "main~0");
    }

    @Test
    void aBranchWithNoMergeBaseIsRefused() {
        repo.commit().git("checkout", "-q", "--orphan", "apart");
        repo.write("NOTES", "").commit();

        assertThat(repo.exits(2, "main")).contains("no merge base");
    }

    @Test
    void anEmptyNameIsNotTakenForTheWorkTree() {
        assertThat(repo.commit().exits(2, "")).contains("empty name");
    }

    @Test
    void aNameThatIsAFolderAndARefIsRefused() {
        repo.commit().git("branch", "src");

        assertThat(repo.exits(2, "src")).contains("both a folder", "refs/heads/src");
    }

    @Test
    void aLinkDoesNotLeadBackIntoTheWorkTree() throws IOException {
        repo.write("library/a.frag", frag(3))
                .link("shaders/linked", repo.top().resolve("library"))
                .commit();
        repo.write("library/a.frag", frag(9));

        assertThat(repo.exits(1, "HEAD")).contains("linked/a.frag/fs");
    }

    @Test
    void aCorpusThatIsALinkIsWhereTheCommitPointedIt() throws IOException {
        repo.delete("shaders/app/keep.frag").delete("shaders/app").delete("shaders");
        repo.write("low/a.frag", frag(3))
                .write("high/a.frag", frag(9))
                .link("shaders", "low")
                .commit();

        repo.link("shaders", "high").exits(1, "HEAD");
    }

    @Test
    void aCorpusIsFollowedToItsFormerFolder() {
        repo.commit().git("mv", "shaders", "glsl");
        repo.commit().git("mv", "glsl", "shaders");

        repo.write("shaders/app/keep.frag", frag(9)).exits(1, "HEAD");
    }

    @Test
    void aSubmoduleThatWasNotUpdatedOrLacksTheCommitIsRefused() {
        Repo library = submodule("shaders/library").write("a.frag", frag(3)).commit();
        repo.commit();
        library.write("a.frag", frag(9)).commit();
        repo.commit().exits(1, "HEAD~1");

        library.git("checkout", "-q", "HEAD~1");
        assertThat(repo.exits(2, "HEAD~1")).contains("shaders/library is not at");

        repo.git("update-index", "--cacheinfo", "160000," + "1".repeat(40) + ",shaders/library");
        repo.git("commit", "-qm", "Record a commit that is nowhere");
        assertThat(repo.exits(2, "HEAD")).contains("cannot be rebuilt", "shaders/library");
    }

    @Test
    void aHeaderThatGitNeitherTracksNorIgnoresIsRefusedUntilItIsAdded() throws IOException {
        Files.createDirectories(repo.top().resolve("unfetched"));
        repo.git("update-index", "--add", "--cacheinfo", "160000," + "1".repeat(40) + ",unfetched");
        repo.write("shaders/app/a.frag", frag("#include \"k.h\"", sines(3))).commit();
        repo.write("shaders/app/k.h", "float k;");
        assertThat(repo.exits(2, "HEAD")).contains("cannot be rebuilt", "k.h");

        repo.commit().exits(0, "HEAD~1");
    }

    @Test
    void aCorpusThatGitIgnoresIsRefused() {
        repo.write(".gitignore", "shaders\n").commit();

        assertThat(repo.exits(2, "HEAD")).contains("git ignores it", "--build");
    }

    @Test
    void aFileThatIsMovedInOneCommitAndRewrittenInTheNextIsFollowed() {
        repo.write("shaders/app/a.frag", frag(3)).commit().git("mv", "shaders/app/a.frag", "shaders/app/b.frag");
        repo.commit()
                .write("shaders/app/b.frag", frag(30).replaceAll("\\ba\\b", "colour"))
                .commit();

        assertThat(repo.exits(1, "HEAD~2")).contains("app/b.frag/fs: was app/a.frag/fs");
    }

    @Test
    void aSecondEntryPointWithTheOldCodeDoesNotStandInForTheFirst() {
        String entry = "float4 %s(float4 v : TEXCOORD0) : SV_Target { return %s; }\n";
        repo.write("shaders/app/lit.hlsl", entry.formatted("PSMain", "sin(v)")).commit();
        repo.write(
                "shaders/app/lit.hlsl",
                entry.formatted("PSMain", "sin(sin(sin(v)))") + entry.formatted("MainPS", "sin(v)"));

        assertThat(repo.exits(1, "HEAD")).contains("app/lit.hlsl#PSMain/fs: was app/lit.hlsl/fs");
    }

    @Test
    void oneShardHasBothNamesOfAMovedShader() throws IOException {
        for (int i = 0; i < 6; i++) {
            repo.write("shaders/app/other" + i + ".frag", frag(i));
        }
        repo.write("shaders/app/a.frag", frag(8))
                .commit()
                .delete("shaders/app/a.frag")
                .write("shaders/app/b.frag", frag(30));

        assertThat(new int[] {
                    repo.gate("HEAD", "--shard", "1/2").exit(),
                    repo.gate("HEAD", "--shard", "2/2").exit()
                })
                .containsExactlyInAnyOrder(0, 1);
    }

    @Test
    void storedRunsFollowAShaderThatMovedAndGrew() {
        Path shaders = repo.top().resolve("shaders");
        repo.write("shaders/app/a.frag", frag(8)).commit();
        repo.cli("run", shaders, "--gpu", "navi21", "--name", "old", "--commit", repo.git("rev-parse", "HEAD"));
        repo.git("mv", "shaders/app/a.frag", "shaders/app/b.frag");
        repo.write("shaders/app/b.frag", frag(40)).commit();
        repo.cli("run", shaders, "--gpu", "navi21", "--name", "new", "--commit", repo.git("rev-parse", "HEAD"));

        Cli diff = repo.cli("diff", "old", "new", "--fail-on", "shader=app/a.*:Instrs>10%");

        assertThat(diff.exit()).isEqualTo(1);
        assertThat(diff.out()).contains("app/b.frag/fs: was app/a.frag/fs");
    }

    @Test
    void aBranchThatOnlyTheRemoteHasIsFound() {
        repo.commit().git("update-ref", "refs/remotes/origin/release", "HEAD");
        repo.write("shaders/app/keep.frag", frag(20)).commit();

        assertThat(repo.exits(1, "release")).contains("the merge base with origin/release");
    }
}
