package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shaderstat.corpus.BundledShaders;
import shaderstat.harness.vulkan.Radv;

/** Runs each block of commands in the README, in a repository that has the files which it names. */
class ReadmeTest {
    private static final DocPage README = DocPage.read("README.md");

    @TempDir
    Path folder;

    static Stream<String> blocks() {
        return README.blocks("sh");
    }

    @ParameterizedTest(name = "block {index}")
    @MethodSource("blocks")
    void theCommandsSucceed(String block) throws Exception {
        // One permutation of each program keeps this quick.
        try (Stream<Path> apps = Files.list(BundledShaders.copyTo(folder.resolve("corpus/shaders")))) {
            for (Path app : apps.toList()) {
                Files.delete(app.resolve("permutations.toml"));
            }
        }
        Repo repo = Repo.create(folder).write("shader-db/shaders/app/sines.frag", Repo.frag(8));
        README.blocks("toml").forEach(file -> repo.write(file.split("\\s", 3)[1], file));
        repo.commit().commit().commit();
        String mesa = block.contains("--backend") ? "export SHADERSTAT_MESA='" + Radv.currentMesa() + "'\n" : "";

        Cli shell = DocPage.run(mesa + block, folder);

        assertThat(shell.exit()).as(shell.out()).isZero();
        assertThat(shell.out()).containsIgnoringCase("affected");
    }

    @Test
    void everyPageOfTheDocsIsListed() throws IOException {
        try (Stream<Path> pages = Files.list(DocPage.CHECKOUT.resolve("docs"))) {
            assertThat(pages.filter(Files::isRegularFile)).isNotEmpty().allMatch(page -> README.text()
                    .contains("(docs/" + page.getFileName() + ")"));
        }
    }
}
