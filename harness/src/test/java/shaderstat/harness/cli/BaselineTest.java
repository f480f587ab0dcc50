package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.stats.history.Checkout;

/** Each test starts from the run "base" of commit aaa on main, after which one of its two shaders has grown. */
class BaselineTest {
    private Path shaders;
    private Path db;

    @BeforeEach
    void recordTheBase(@TempDir Path folder) throws IOException {
        shaders = Files.createDirectory(folder.resolve("shaders"));
        db = folder.resolve("runs.db");
        Files.writeString(shaders.resolve("keep.comp"), Corpora.looping(1));
        Files.writeString(shaders.resolve("grows.comp"), Corpora.looping(2));
        assertThat(run("base --gpu navi21").exit()).isZero();
        Files.writeString(shaders.resolve("grows.comp"), Corpora.looping(8));
    }

    private Cli command(String words, Object... more) {
        List<Object> arguments = new ArrayList<>(List.of(words.split(" ")));
        arguments.addAll(List.of(more));
        arguments.addAll(List.of("--db", db));
        return Cli.run(arguments.toArray());
    }

    private Cli run(String nameAndOptions) {
        return command(
                "run --branch main --name " + nameAndOptions
                        + (nameAndOptions.contains("--commit") ? "" : " --commit aaa"),
                shaders);
    }

    private Cli gate(String runs) {
        return command("diff " + runs + " --fail-on Instrs>1%");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--include keep.comp",
                "--exclude grows.comp",
                "--shard 1/2",
                "--label modified",
                "--label merge-request"
            })
    void noSelectorTakesAnUnfitRunForABaseline(String unfit) {
        run("unfit --gpu navi21 " + unfit);
        run("head --gpu navi21 --commit bbb");

        for (String selector : List.of("commit:aaa", "branch:main", "latest~1")) {
            assertThat(gate(selector + " head").exit()).as(selector).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"modified", "merge-request"})
    void theLatestRunIsJudgedWhateverItsLabel(String label) {
        run("first-try --gpu navi21 --label " + label);
        run("second-try --gpu navi21 --label " + label);

        assertThat(gate("latest~1 latest").exit()).isOne();
        assertThat(gate("branch:main latest").exit()).isOne();
    }

    @Test
    void anOlderRunIsNotJudgedInPlaceOfAPartialOne() {
        run("quick --gpu navi21 --commit bbb --include grows.comp");

        Cli cli = gate("base latest");

        assertThat(cli.exit()).isEqualTo(2);
        assertThat(cli.err()).contains("'quick', which is of part of the corpus");
        assertThat(gate("base quick").exit()).isOne();
    }

    @Test
    void aPartialRunDoesNotPassForTheShadersThatItLacks() {
        run("quick --gpu navi21 --commit bbb --include keep.comp");

        Cli cli = gate("base quick");

        assertThat(cli.exit()).isOne();
        assertThat(cli.err()).contains("quick: this run is of part of the corpus, and lacks 1 shader");
    }

    @ParameterizedTest
    @ValueSource(strings = {"base shard", "shard base", "quick base"})
    void aGateRefusesShadersThatOneSideWasNotGiven(String runs) {
        run("shard --gpu navi21 --shard 1/2");
        run("quick --gpu navi21 --include keep.comp");

        Cli cli = gate(runs);

        assertThat(cli.exit()).isEqualTo(2);
        assertThat(cli.err()).contains("cannot gate");
    }

    @Test
    void aNameIsReplacedForEveryGpu() {
        assertThat(run("base --gpu navi21,polaris10").err()).contains("already a run named 'base'");

        run("base --gpu navi21,polaris10 --replace");
        assertThat(Histories.names(db)).containsExactly("base@navi21", "base@polaris10");
        assertThat(run("base --gpu vega10").err()).contains("already a run named 'base@navi21'");

        run("base --gpu vega10,navi21 --replace");
        run("base@vega10 --gpu vega10 --replace");
        assertThat(Histories.names(db)).containsExactly("base@navi21", "base@vega10");

        run("base --gpu polaris10 --replace");
        assertThat(Histories.names(db)).containsExactly("base");
    }

    @Test
    void aRunInWhichNothingCompiledIsStoredWithItsReasonsAndIsNoBaseline() throws IOException {
        Path broken = Files.writeString(
                Files.createDirectory(shaders.resolveSibling("broken")).resolve("a.frag"),
                "#version 450\n#error on purpose\n");

        Cli cli = command("run --name broken --gpu navi21 --branch main --commit bbb", broken);
        run("head --gpu navi21 --commit ccc");

        assertThat(cli.exit()).isEqualTo(2);
        assertThat(command("export broken --notes").out()).contains("on purpose");
        assertThat(gate("branch:main head").exit()).isOne();
    }

    @Test
    void aShaderThatIsNotYetInGitIsAnUncommittedEdit(@TempDir Path top) {
        Repo repo = Repo.create(top).write("shaders/a.frag", "").commit();
        repo.write("shaders/notes.txt", "").write("shaders/b.frag", "").write("fetched/c.frag", "");
        Checkout checkout = new Checkout(top, Map.of());
        Function<String, List<String>> labels = corpus -> checkout.origin(
                        null, null, List.of(), List.of(Path.of(corpus)), name -> name.endsWith(".frag"))
                .labels();

        assertThat(labels.apply("shaders")).containsExactly("modified");
        assertThat(labels.apply("fetched")).isEmpty();
        repo.write(".git/info/exclude", "b.frag");
        assertThat(labels.apply("shaders")).isEmpty();
    }
}
