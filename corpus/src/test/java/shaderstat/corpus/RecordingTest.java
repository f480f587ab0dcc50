package shaderstat.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.corpus.Fixtures.COMPUTE;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.spirv;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.utf8;
import static shaderstat.corpus.Fixtures.words;
import static shaderstat.corpus.Fixtures.write;
import static shaderstat.corpus.Fixtures.zip;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.fossilize.FozWriter;
import shaderstat.corpus.job.RecordedPipeline;

/** Fossilize's databases as people have them. */
class RecordingTest {
    private static final String MODULE =
            "{'version':6,'shaderModules':{'1':{'code':'" + Base64.getEncoder().encodeToString(spirv(COMPUTE)) + "'}}}";
    private static final String PIPELINE =
            "{'version':6,'computePipelines':{'2':{'stage':" + FozBuilder.stage(32, 1, "") + "}}}";

    @TempDir
    Path root;

    private static byte[] json(String text) {
        return utf8(text.replace('\'', '"'));
    }

    private void writeSessions() throws IOException {
        write(
                root,
                "game.ab.foz",
                new FozBuilder(true).module(1, words(COMPUTE)).compute(2, 1, "").bytes());
        write(root, "game.ab.1.foz", new FozBuilder(true).compute(3, 1, "").bytes());
        write(
                root,
                "game.ab.2.foz",
                new FozBuilder(false).compute(3, 1, "").compute(4, 1, "").bytes());
    }

    private static void assertLoads(Corpus corpus, String... names) {
        assertThat(names(corpus)).containsExactly(names);
        assertThat(stages(corpus))
                .allSatisfy(stage -> assertThat(stage.load().module().words()).isEqualTo(words(COMPUTE)));
    }

    @Test
    void aRecordingsFilesAreOneAppWithEachPipelineOnce() throws IOException {
        writeSessions();
        String[] names = {"game/0000000000000002/cs", "game/0000000000000003/cs", "game/0000000000000004/cs"};

        assertLoads(scan(root), names);
        assertLoads(
                Corpus.scan(
                        Stream.of("game.ab.1.foz", "game.ab.2.foz", "game.ab.foz")
                                .map(root::resolve)
                                .toList(),
                        List.of(),
                        List.of()),
                names);
    }

    @Test
    void oneSessionAloneGivesItsOwnPipelinesWithTheOthersModules() throws IOException {
        writeSessions();

        assertLoads(scan(root.resolve("game.ab.1.foz")), "game/0000000000000003/cs");
        assertLoads(Corpus.scan(List.of(root), List.of("*.1.foz"), List.of()), "game/0000000000000003/cs");
    }

    @Test
    void aDamagedSessionCostsOneRow() throws IOException {
        writeSessions();
        write(root, "game.ab.2.foz", "no archive");

        assertThat(names(scan(root)))
                .containsExactly("game/0000000000000002/cs", "game/0000000000000003/cs", "game/game.ab.2.foz/unknown");
    }

    @Test
    void theReplayersCacheGivesNoRowButAnEmptyEntryOfARealArchiveDoes() throws IOException {
        write(
                root,
                "cache.foz",
                new FozBuilder(false).entry(7, 2, "").entry(4, 1, "").bytes());
        write(
                root,
                "game.foz",
                new FozBuilder(false).entry(7, 5, "").module(1, words(COMPUTE)).bytes());

        assertThat(names(scan(root))).containsExactly("game/0000000000000005/cs");
    }

    @Test
    void aFolderDatabaseIsAnApp() throws IOException {
        write(root, "capture/04.0000000000000001.json", json(MODULE));
        write(root, "capture/07.0000000000000002.json", json(PIPELINE));
        write(root, "capture/settings.json", "{}");

        assertLoads(scan(root), "capture/0000000000000002/cs");
    }

    @Test
    void aZipDatabaseIsAnApp() throws IOException {
        Path zip = write(
                root,
                "game.zip",
                zip(Map.of("%024x%016x".formatted(4, 1), json(MODULE), "%024x%016x".formatted(7, 2), json(PIPELINE))));

        for (Path path : List.of(zip, root)) {
            try (Corpus corpus = scan(path)) {
                assertLoads(corpus, "game/0000000000000002/cs");
            }
        }
    }

    @Test
    void writtenPipelinesBringWhatTheyNeedAndNothingElse() throws IOException {
        writeSessions();
        write(
                root,
                "game.ab.3.foz",
                new FozBuilder(true)
                        .module(9, new int[5000])
                        .entry(0, 1, "{'name':'demo'}")
                        .bytes());
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        FozWriter.start(out).add(scan(root).jobs().get(2).recorded());

        Corpus written = scan(write(root, "other/one.foz", out.toByteArray()));
        RecordedPipeline pipeline = written.jobs().get(0).recorded();
        assertLoads(written, "one/0000000000000004/cs");
        assertThat(pipeline.applicationInfo().orElseThrow()).isEqualTo(json("{'name':'demo'}"));
        assertThatThrownBy(() -> pipeline.module(9)).hasMessageContaining("not in the archive");
    }
}
