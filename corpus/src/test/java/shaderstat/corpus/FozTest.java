package shaderstat.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static shaderstat.corpus.Fixtures.COMPUTE;
import static shaderstat.corpus.Fixtures.FRAGMENT;
import static shaderstat.corpus.Fixtures.VERTEX;
import static shaderstat.corpus.Fixtures.first;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.spirv;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.utf8;
import static shaderstat.corpus.Fixtures.words;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.job.StageLinks;
import shaderstat.ir.PipelineState;
import shaderstat.ir.ShaderException;
import shaderstat.stats.name.ArchiveNames;

class FozTest {
    @TempDir
    Path root;

    private Corpus read(byte[] archive) throws IOException {
        return scan(write(root, "game.0123.1.foz", archive));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stagesGetTheirCodeAndSpecializationWhereverTheModuleLies(boolean deflate) throws IOException {
        String data = Base64.getEncoder().encodeToString(new byte[] {1, 0, 0, -128, 2, 0, 0, 0, 0, 0, 0, 1});
        String more = ",'pNext':[{'sType':1000225001,'requiredSubgroupSize':32}],'specializationInfo':{'data':'" + data
                + "','mapEntries':[{'constantID':9,'offset':4,'size':8},{'constantID':3,'offset':0,'size':4}]}";
        Corpus corpus = read(new FozBuilder(deflate)
                .object(
                        6,
                        "graphicsPipelines",
                        0xab,
                        "'stages':[" + FozBuilder.stage(1, 1, "") + "," + FozBuilder.stage(16, 2, more) + "]")
                .module(1, words(VERTEX))
                .module(2, words(FRAGMENT))
                .bytes());

        assertThat(names(corpus)).containsExactly("game/00000000000000ab/vs", "game/00000000000000ab/fs");
        StageInput fragment = stages(corpus).get(1).load();
        assertThat(fragment.module().words()).isEqualTo(words(FRAGMENT));
        assertThat(fragment.specialization()).isEqualTo(Map.of(3, 0x8000_0001L, 9, 0x0100_0000_0000_0002L));
        assertThat(fragment.requiredSubgroupSize()).isEqualTo(32);
    }

    @Test
    void aGraphicsStageKnowsItsNeighboursAndItsState() throws IOException {
        // Lines; an R32G32_SINT attribute; an R8G8_UNORM attachment that blends, and an R32_SFLOAT one.
        String state =
                "'inputAssemblyState':{'topology':1},'vertexInputState':{'attributes':[{'location':3,'format':102}]},"
                        + "'colorBlendState':{'attachments':[{'blendEnable':1,'colorWriteMask':14},{'colorWriteMask':15}]},"
                        + "'renderPass':" + FozBuilder.hash(5) + ",'subpass':0,";
        Corpus corpus = read(new FozBuilder(false)
                .object(
                        6,
                        "graphicsPipelines",
                        1,
                        state + "'stages':[" + FozBuilder.stage(16, 2, "") + "," + FozBuilder.stage(1, 1, "") + "]")
                .object(
                        5,
                        "renderPasses",
                        5,
                        "'attachments':[{'format':100},{'format':16}],"
                                + "'subpasses':[{'colorAttachments':[{'attachment':1},{'attachment':0}]}]")
                .module(1, words(VERTEX))
                .module(2, words(FRAGMENT))
                .bytes());
        JobStage fragment = stages(corpus).get(0);
        JobStage vertex = stages(corpus).get(1);

        assertThat(vertex.links())
                .isEqualTo(new StageLinks(
                        null,
                        fragment,
                        new PipelineState(Map.of(3, new PipelineState.Attribute(2, true)), -1, 0, false, true)));
        assertThat(fragment.links())
                .isEqualTo(new StageLinks(vertex, null, new PipelineState(null, 0b0001_1010, 0b10, true, true)));
        assertThat(corpus.jobs().get(0).unlinked().get(1).fingerprint()).isNotEqualTo(vertex.fingerprint());
    }

    @Test
    void codeMayBeBase64AndOfTwoEqualHashesTheFirstCounts() throws IOException {
        Corpus corpus = read(new FozBuilder(false)
                .object(4, "shaderModules", 1, "'code':'" + Base64.getEncoder().encodeToString(spirv(COMPUTE)) + "'")
                .module(1, words(VERTEX))
                .entry(11, 1, "a kind that is yet to come")
                .compute(2, 1, "")
                .bytes());
        assertThat(stages(corpus).get(0).load().module().words()).isEqualTo(words(COMPUTE));
    }

    @Test
    void aRepeatedStageGetsAnOrdinal() throws IOException {
        String miss = FozBuilder.stage(0x800, 1, "");
        Corpus corpus = read(new FozBuilder(true)
                .object(
                        9,
                        "raytracingPipelines",
                        1,
                        "'stages':[" + miss + "," + FozBuilder.stage(0x100, 1, "") + "," + miss + "]")
                .bytes());
        assertThat(stages(corpus)).extracting(JobStage::label).containsExactly("rmiss", "rgen", "rmiss2");
    }

    @Test
    void anArchiveCutAnywhereInItsLastEntryKeepsTheOthersAndWarns() throws IOException {
        FozBuilder builder = new FozBuilder(true).module(1, words(COMPUTE)).compute(2, 1, "");
        int whole = builder.bytes().length;
        byte[] all = builder.compute(3, 1, "").bytes();
        for (int length = whole + 1; length < all.length; length++) {
            Corpus corpus = read(Arrays.copyOf(all, length));
            assertThat(names(corpus)).containsExactly("game/0000000000000002/cs");
            assertThat(corpus.warnings())
                    .singleElement()
                    .asString()
                    .contains("cut short in the entry at byte " + whole);
        }
    }

    @Test
    void aBadOrMissingModuleFailsOnlyThePipelinesThatNeedIt() throws IOException {
        byte[] archive = new FozBuilder(true)
                .compute(1, 11, "")
                .compute(2, 12, "")
                .compute(3, 13, "")
                .module(11, words(COMPUTE))
                .module(12, words(COMPUTE))
                .bytes();
        Fingerprint sound = stages(read(archive)).get(1).fingerprint();
        archive[archive.length - 6] ^= 1;

        List<JobStage> stages = stages(read(archive));
        assertThat(stages.get(0).load().module().words()).isEqualTo(words(COMPUTE));
        assertThatThrownBy(stages.get(1)::load)
                .hasMessage("shader module 000000000000000c is damaged: its CRC does not match");
        assertThat(stages.get(1).fingerprint()).isNotEqualTo(sound);
        assertThatThrownBy(stages.get(2)::load).hasMessage("shader module 000000000000000d is not in the archive");
    }

    @Test
    void anEntryWithADamagedNameIsPassedOver() throws IOException {
        byte[] archive =
                new FozBuilder(true).compute(1, 3, "").compute(2, 3, "").bytes();
        archive[16 + 30] = '?';
        assertThat(names(read(archive))).containsExactly("game/0000000000000002/cs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "'stage':7",
                "'stages':[1]",
                "'stages':[{'module':'zz'}]",
                "'stage':{'specializationInfo':{'data':'AA==','mapEntries':[{'offset':0,'size':4}]}}",
                "'stages':[{"
            })
    void aMalformedPipelineCostsOneRow(String fields) throws IOException {
        Corpus corpus = read(
                new FozBuilder(true).object(7, "computePipelines", 1, fields).bytes());
        assertThatThrownBy(stages(corpus).get(0)::load)
                .isInstanceOf(ShaderException.class)
                .hasMessageContaining("is damaged");
    }

    @Test
    void aClaimedSizePastTheLimitIsRefusedBeforeAnythingIsAllocated() throws IOException {
        Corpus corpus =
                read(new FozBuilder(true).compute(1, 2, "").head(4, 2, 0, 0, -1).bytes());
        assertThatThrownBy(stages(corpus).get(0)::load).hasMessageContaining("4294967295 bytes are past the limit");
    }

    @Test
    void entriesPastFourGigabytesAreReached() throws IOException {
        byte[] start = new FozBuilder(true).head(10, 1, -1, 0, 0).bytes();
        byte[] rest =
                new FozBuilder(true).module(1, words(COMPUTE)).compute(2, 1, "").bytes();
        Path file = write(root, "large.foz", start);
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.seek(start.length + 0xffff_ffffL);
            sparse.write(rest, 16, rest.length - 16);
        }
        assertThat(first(file).load().module().words()).isEqualTo(words(COMPUTE));
    }

    @Test
    void aGitLfsPointerIsNamedAsOne() throws IOException {
        Corpus corpus = read(utf8("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"));
        assertThat(corpus.warnings()).singleElement().asString().contains("game.0123.1.foz: a Git LFS pointer");
    }

    private Job withState(int filter, int robust, int unrelated) throws IOException {
        return read(new FozBuilder(true)
                        .entry(0, 1, "{'version':6,'physicalDeviceFeatures':{'robustBufferAccess':" + robust + "}}")
                        .object(1, "samplers", 2, "'magFilter':" + filter)
                        .object(1, "samplers", 3, "'magFilter':" + unrelated)
                        .object(2, "setLayouts", 4, "'bindings':[{'immutableSamplers':[" + FozBuilder.hash(2) + "]}]")
                        .object(3, "pipelineLayouts", 5, "'setLayouts':[" + FozBuilder.hash(4) + "]")
                        .module(6, words(COMPUTE))
                        .compute(7, 6, ",'layout':" + FozBuilder.hash(5))
                        .bytes())
                .jobs()
                .get(0);
    }

    @Test
    void aPipelinesFingerprintCoversTheStateThatItNamesAndNoOther() throws IOException {
        Fingerprint base = withState(0, 0, 0).fingerprint();
        assertThat(withState(1, 0, 0).fingerprint()).isNotEqualTo(base);
        assertThat(withState(0, 1, 0).fingerprint()).isNotEqualTo(base);
        assertThat(withState(0, 0, 1).fingerprint()).isEqualTo(base);
    }

    @Test
    void aMergedArchiveGivesEachPipelineItsOwnApplication() throws IOException {
        Corpus corpus = read(new FozBuilder(true)
                .entry(0, 1, "{'applicationName':'first'}")
                .entry(0, 2, "{'applicationName':'second'}")
                .compute(3, 9, "")
                .entry(
                        8,
                        4,
                        "{'link':{'application':" + FozBuilder.hash(2) + ",'tag':7,'hash':" + FozBuilder.hash(3) + "}}")
                .bytes());
        assertThat(corpus.jobs().get(0).recorded().applicationInfo().orElseThrow())
                .asString(StandardCharsets.UTF_8)
                .contains("second");
    }

    @Test
    void appsAreShortenedAsInFossilDbsReports() {
        assertThat(ArchiveNames.apps(List.of("x/a/bloom.f9.1.foz", "x/b/ui.f9.1.foz", "x/b/ui.f9.2.foz")))
                .containsExactly("a/bloom", "b/ui.f9.1", "b/ui.f9.2");
    }

    @Test
    void anAppIsNotShortenedToAnothersName() {
        assertThat(ArchiveNames.apps(List.of("ui.1.foz", "ui.2.foz", "ui.1.old.foz")))
                .containsExactly("ui.1", "ui.2", "ui.1.old");
    }

    @Test
    void theSharedArchivesHoldTheirKnownPipelinesAndEveryStageLoads() {
        Path shared = Path.of(System.getProperty("shaderstat.shared", ""), "data/fossils");
        assumeTrue(Files.isDirectory(shared), "the shared data is absent");
        Corpus corpus = scan(shared);
        assertThat(corpus.jobs()).hasSize(211);
        assertThat(stages(corpus))
                .hasSize(429)
                .filteredOn(stage -> !stage.load().specialization().isEmpty())
                .hasSize(25);
    }
}
