package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    private Corpora project;

    @BeforeEach
    void makeProject(@TempDir Path dir) throws IOException {
        project = new Corpora(dir).withFive();
    }

    @Test
    void oneThreadAndTwoGiveTheSameRun() {
        project.compile("run", "--name", "one", "-j", 1, "--no-cache");
        project.compile("run", "--name", "two", "-j", 2, "--no-cache");
        assertThat(project.export("one")).hasLineCount(6).isEqualTo(project.export("two"));
        assertThat(project.cli("diff", "one", "two", "--format", "json").out()).containsPattern("\"affected\" ?: ?0");
        assertThat(project.dir().resolve("test.db.cache")).doesNotExist();
    }

    @Test
    void aSecondRunCompilesNothing() {
        project.compile("run", "--name", "first");
        assertThat(project.compile("run", "--name", "second").err()).contains("Compiled 0 distinct, took 5");
        assertThat(project.export("second")).isEqualTo(project.export("first"));
    }

    @Test
    void aChangedLimitRecompilesOnlyTheLoopsThatCrossIt() {
        String noAggression = "unroll.aggressive-iterations=0";
        project.compile("run", "--name", "a", "--set", noAggression, "--set", "unroll.max-iterations=32");
        Cli lowered = project.compile("run", "--name", "b", "--set", noAggression, "--set", "unroll.max-iterations=16");
        assertThat(lowered.err()).contains("Compiled 1 distinct, took 4");
    }

    @Test
    void aBadShaderCostsOneRow() throws IOException {
        project.write("shaders/flat/bad.spv", "not SPIR-V at all");
        Cli run = project.compile("run", "--name", "r");
        assertThat(run.exit()).isZero();
        assertThat(run.err()).contains("6 shaders, 5 ok, 1 invalid", "flat/bad.spv");
    }

    @Test
    void aNameInUseIsRefusedBeforeAnyWorkUnlessItIsToBeReplaced() {
        project.compile("run", "--name", "r", "--rev", "no-unroll");
        String first = project.export("r");
        Cli again = project.compile("run", "--name", "r");
        assertThat(again.exit()).isEqualTo(2);
        assertThat(again.err()).contains("--replace").doesNotContain("Compiled");
        assertThat(project.compile("run", "--name", "r", "--replace").exit()).isZero();
        assertThat(project.export("r")).isNotEqualTo(first);
    }

    @Test
    void shardsMergeIntoTheWholeRunEvenWhereSomeAreEmpty() {
        project.compile("run", "--name", "whole");
        var shards = new ArrayList<Object>();
        for (int i = 1; i <= 7; i++) {
            Path db = project.dir().resolve("shard" + i + ".db");
            Cli run = Cli.run(
                    "run", project.shaders(), "--gpu", "navi21", "--name", "parts", "--shard", i + "/7", "--db", db);
            assertThat(run.exit()).as(run.err()).isZero();
            shards.add(db);
        }
        project.cli("merge", shards.toArray());
        assertThat(project.export("parts")).isEqualTo(project.export("whole"));
    }

    @Test
    void eachGpuGetsTheRunThatItWouldGetAlone() {
        project.compile("run", "--name", "both", "--gpu", "polaris10", "--no-cache");
        project.compile("run", "--name", "alone", "--no-cache");
        assertThat(project.export("both@navi21")).isEqualTo(project.export("alone"));
        assertThat(project.export("both@polaris10")).hasLineCount(6);
    }

    @Test
    void theProjectFileSuppliesTheCorpusTheGpuAndTheRevision() throws IOException {
        project.write("mine.toml", "extends = 'no-unroll'");
        Path config = project.write(
                "shaderstat.toml", "corpus = 'shaders'\ngpus = ['navi21']\nrev = 'mine.toml'\nexclude = ['flat/**']");
        project.cli("run", "--config", config, "--name", "configured");
        project.compile("run", "--name", "typed", "--rev", "no-unroll", "--exclude", "flat/**");
        assertThat(project.export("configured")).hasLineCount(4).isEqualTo(project.export("typed"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --gpu navi12x                     | Did you mean navi10
            --rev no-unrol                    | Did you mean no-unroll?
            --set unroll.max-iteration=3      | Did you mean unroll.max-iterations?
            --set max-iterations=3            | Did you mean unroll.max-iterations?
            --set unroll.costing=erly         | Did you mean early?
            --set unroll.max-iterations       | expected KEY=VALUE
            --backend vulcan                  | Did you mean vulkan?
            --no-cahce                        | Did you mean --no-cache?
            --env A=1                         | need --backend vulkan
            --backend vulkan --rev no-unroll  | are for the built-in compiler
            --gpu sienna_cichlid              | both navi21
            --shard 0/4                       | shards count from 1
            --shard 4                         | takes I/N
            -j 0                              | -j takes a number from 1
            --rev missing.toml                | missing.toml: no such file
            """)
    void aMistakeGetsAMessageAndNoTrace(String options, String message) {
        var args = new ArrayList<Object>(List.of(options.split(" ")));
        args.addAll(List.of("--name", "r"));
        Cli run = project.compile("run", args.toArray());
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void aCacheFullOfRubbishIsAsGoodAsNone() throws IOException {
        Files.writeString(project.dir().resolve("test.db.cache"), "rubbish".repeat(100));
        assertThat(project.compile("run", "--name", "a").err()).contains("Compiled 5");
        assertThat(project.compile("run", "--name", "b").err()).contains("Compiled 0");
    }
}
