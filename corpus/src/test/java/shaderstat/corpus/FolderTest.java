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
import static shaderstat.corpus.Fixtures.words;
import static shaderstat.corpus.Fixtures.write;
import static shaderstat.corpus.Fixtures.zip;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.JobStage;
import shaderstat.ir.ShaderException.Kind;
import shaderstat.stats.InputException;

class FolderTest {
    @TempDir
    Path root;

    @Test
    void theFirstFolderIsTheAppAndEntryPointsAreNamedOnlyWhereThereAreSeveral() throws IOException {
        write(root, "game/post/blur.spv", spirv(COMPUTE));
        write(root, "game/both.SPV", spirv(VERTEX, FRAGMENT));
        write(root, "top.spv", spirv(VERTEX));
        write(root, "game/README", "not a shader");
        write(root, "game/._both.spv", "a resource fork");

        assertThat(names(scan(root)))
                .containsExactly("./top.spv/vs", "game/both.SPV#a/vs", "game/both.SPV#b/fs", "game/post/blur.spv/cs");
    }

    @Test
    void aFlatFolderIsTheSameCorpusUnderAnotherNameAndAsAZip() throws IOException {
        write(root, "old/sky.spv", spirv(FRAGMENT));
        write(root, "new/sky.spv", spirv(FRAGMENT));
        write(root, "packed.zip", zip(Map.of("sky.spv", spirv(FRAGMENT))));

        Fingerprint expected = scan(root.resolve("old")).fingerprint();
        for (String other : List.of("new", "new/sky.spv", "packed.zip")) {
            try (Corpus corpus = scan(root.resolve(other))) {
                assertThat(corpus.fingerprint()).as(other).isEqualTo(expected);
            }
        }
    }

    @Test
    void twoShadersWithOneIdentityAreRefusedWithBothFilesNamed() throws IOException {
        Path one = write(root, "one/sky.spv", spirv(FRAGMENT));
        Path two = write(root, "two/sky.spv", spirv(FRAGMENT));

        assertThatThrownBy(() -> scan(one.getParent(), two.getParent()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(one.toString(), two.toString());
    }

    @Test
    void aMissingPathAndAFolderWithoutShadersAreRefused() {
        assertThatThrownBy(() -> scan(root.resolve("gone"))).hasMessageContaining("gone: no such file or folder");
        assertThatThrownBy(() -> scan(root)).hasMessageContaining("no shaders");
    }

    @Test
    void aDamagedFileCostsOneRowUnderTheStageThatItsNameSuggests() throws IOException {
        write(root, "a.frag.spv", "junk");
        write(root, "b.spv", "version https://git-lfs.github.com/spec/v1\n");
        Files.createSymbolicLink(root.resolve("c.spv"), root.resolve("nowhere"));
        write(root, "d.spv", spirv(COMPUTE));

        Corpus corpus = scan(root);
        assertThat(names(corpus))
                .containsExactly("./a.frag.spv/fs", "./b.spv/unknown", "./c.spv/unknown", "./d.spv/cs");
        assertThatThrownBy(stages(corpus).get(0)::load).hasMessageContaining("not SPIR-V");
        assertThatThrownBy(stages(corpus).get(1)::load).hasMessageContaining("Git LFS pointer");
        assertThatThrownBy(stages(corpus).get(2)::load).hasMessage("no such file");
        assertThat(stages(corpus).get(3).load().module().words()).isEqualTo(words(COMPUTE));
    }

    @Test
    void aBigEndianModuleHasItsEntryPointsToo() throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(spirv(VERTEX, FRAGMENT).length);
        bytes.asIntBuffer().put(words(VERTEX, FRAGMENT));
        write(root, "a.spv", bytes.array());
        assertThat(names(scan(root))).containsExactly("./a.spv#a/vs", "./a.spv#b/fs");
    }

    @Test
    void aModulePastTheLimitIsRefusedUnread() throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(root.resolve("huge.spv").toFile(), "rw")) {
            file.setLength(3L << 30);
        }
        assertThatThrownBy(first(root)::load)
                .hasMessageContaining("past the limit of 32 MiB")
                .hasFieldOrPropertyWithValue("kind", Kind.UNSUPPORTED);
    }

    @Test
    void anEditThatKeepsSizeAndTimeChangesTheFingerprintAndStopsTheOldStageFromLoading() throws IOException {
        byte[] module = spirv(COMPUTE);
        Path file = write(root, "a.spv", module);
        FileTime time = Files.getLastModifiedTime(file);
        JobStage before = first(root);
        module[8]++;
        Files.setLastModifiedTime(Files.write(file, module), time);

        assertThat(first(root).fingerprint()).isNotEqualTo(before.fingerprint());
        assertThatThrownBy(before::load)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("has changed");
    }

    @Test
    void linksAreFollowedButNotRoundALoop() throws IOException {
        Path corpus =
                write(root, "corpus/app/a.spv", spirv(COMPUTE)).getParent().getParent();
        Path elsewhere = write(root, "elsewhere/b.spv", spirv(COMPUTE)).getParent();
        Files.createSymbolicLink(corpus.resolve("linked"), elsewhere);
        Files.createSymbolicLink(corpus.resolve("app/self"), Path.of("."));
        Files.createSymbolicLink(corpus.resolve("app/up"), root);
        Files.createSymbolicLink(elsewhere.resolve("back"), corpus);

        assertThat(names(scan(corpus))).containsExactly("app/a.spv/cs", "linked/b.spv/cs");
        assertThat(scan(corpus).warnings()).hasSize(3);
    }

    @Test
    void foldersThatAllLinkToEachOtherAreNotWalkedInEveryOrder() throws IOException {
        int folders = 12;
        for (int i = 0; i < folders; i++) {
            write(root, i + "/a.spv", spirv(COMPUTE));
            for (int j = 0; j < folders; j++) {
                Files.createSymbolicLink(root.resolve(i + "/to" + j), Path.of("../" + j));
            }
        }
        assertThat(scan(root).jobs()).hasSizeBetween(folders, folders * folders);
    }

    @Test
    void oddNamesAreKeptWhateverTheLocale() throws IOException {
        // Built from bytes, since under LANG=C no string can name this file.
        Path file = Path.of(URI.create(root.toUri() + "%C4%B0%C3%BC%20%2C%22%0A.spv"));
        Files.write(file, spirv(COMPUTE));
        write(Path.of(URI.create(root.toUri() + "%E6%97%A5")), "deep/a.spv", spirv(COMPUTE));

        assertThat(names(scan(root))).containsExactly("./İü ,\"\n.spv/cs", "日/deep/a.spv/cs");
        assertThat(stages(scan(root)))
                .extracting(stage -> stage.load().entryPoint())
                .containsOnly("a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                *.frag.spv      | none      | a/deep/y.frag.spv b/z.frag.spv
                a               | none      | a/deep/y.frag.spv a/x.vert.spv
                a/*.spv         | none      | a/x.vert.spv
                ./a/**/*.spv    | none      | a/deep/y.frag.spv a/x.vert.spv
                **              | deep/     | a/x.vert.spv b/z.frag.spv
                {x,z}.*         | none      | a/x.vert.spv b/z.frag.spv
                [!x].????.spv   | b         | a/deep/y.frag.spv
                """)
    void globsChooseFiles(String include, String exclude, String expected) throws IOException {
        for (String name : List.of("a/x.vert.spv", "a/deep/y.frag.spv", "b/z.frag.spv")) {
            write(root, name, spirv(COMPUTE));
        }
        assertThat(Corpus.scan(List.of(root), List.of(include), List.of(exclude))
                        .jobs())
                .extracting(job -> job.app() + "/" + job.shader())
                .containsExactly(expected.split(" "));
    }

    @Test
    void anIncludeGlobThatMatchesNothingIsReportedAndAMalformedOneRefused() throws IOException {
        write(root, "a.spv", spirv(COMPUTE));
        assertThat(Corpus.scan(List.of(root), List.of("*.spv", "*.svp"), List.of())
                        .warnings())
                .singleElement()
                .asString()
                .contains("*.svp");
        assertThatThrownBy(() -> Corpus.scan(List.of(root), List.of("{a"), List.of()))
                .isInstanceOf(InputException.class);
    }

    @Test
    void theSharedModulesHaveAsManyEntryPointsAsTheirIndexSays() {
        Path shared = Path.of(System.getProperty("shaderstat.shared", ""), "data/spirv");
        assumeTrue(Files.isDirectory(shared), "the shared data is absent");
        assertThat(scan(shared).jobs()).hasSize(3629);
    }
}
