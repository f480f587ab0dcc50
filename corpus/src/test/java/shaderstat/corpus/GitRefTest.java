package shaderstat.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.corpus.Fixtures.COMPUTE;
import static shaderstat.corpus.Fixtures.VERTEX;
import static shaderstat.corpus.Fixtures.scan;
import static shaderstat.corpus.Fixtures.spirv;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.stats.InputException;

class GitRefTest {
    @TempDir
    Path repository;

    private Path shaders;

    private String git(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgSign=false"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(repository.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output;
    }

    @BeforeEach
    void commit() throws IOException {
        shaders = repository.resolve("engine/my shaders");
        write(shaders, "app/a.spv", spirv(VERTEX));
        write(shaders, "app/b.frag", "#version 450\n#include \"main.h\"\n");
        write(shaders, "app/main.h", "void main() {}\n");
        Files.createSymbolicLink(shaders.resolve("app/c.spv"), Path.of("../../other.spv"));
        write(repository, "engine/other.spv", spirv(COMPUTE));
        write(repository, ".gitattributes", "*.spv export-ignore\n");
        git("init");
        git("add", ".");
        git("commit", "-m", "Start");
    }

    private Corpus before(String ref, Path... paths) {
        return Corpus.scanCommit(ref, List.of(paths), List.of(), List.of(), SourceSettings.NONE, null);
    }

    @Test
    void aCommitGivesTheCorpusAsItWasAndLeavesTheWorkTreeAlone() throws IOException {
        Fingerprint committed = scan(shaders).fingerprint();
        write(shaders, "app/main.h", "broken");
        write(shaders, "app/new.spv", spirv(VERTEX));
        git("add", "engine/my shaders/app/new.spv");
        String status = git("status", "--porcelain");

        try (Corpus corpus = before("HEAD", shaders)) {
            assertThat(corpus.fingerprint()).isEqualTo(committed);
            assertThat(stages(corpus).get(1).load().entryPoint()).isEqualTo("main");
        }
        assertThat(git("status", "--porcelain")).isEqualTo(status);
    }

    @Test
    void aWarningNamesTheCommitsFileAndNotItsCopy() throws IOException {
        write(shaders, "app/parts.hlsl", "float half() { return 0.5; }\n");
        git("add", ".");
        git("commit", "-m", "Add");

        try (Corpus corpus = before("HEAD", shaders)) {
            assertThat(corpus.warnings()).singleElement().asString().startsWith("HEAD:" + shaders + "/app/parts.hlsl");
        }
    }

    @Test
    void aSingleFileBringsItsIncludes() {
        try (Corpus corpus = before("HEAD", shaders.resolve("app/b.frag"))) {
            assertThat(stages(corpus))
                    .singleElement()
                    .extracting(stage -> stage.load().entryPoint())
                    .isEqualTo("main");
        }
    }

    @Test
    void anUnknownRefAndAFolderThatTheCommitLacksAreRefused() throws IOException {
        Path added = write(repository, "added/a.spv", spirv(VERTEX)).getParent();
        assertThatThrownBy(() -> before("no-such-branch", shaders))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("no-such-branch: neither");
        assertThatThrownBy(() -> before("--help", shaders)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> before("HEAD", added)).hasMessageContaining("no shaders at HEAD");
    }
}
