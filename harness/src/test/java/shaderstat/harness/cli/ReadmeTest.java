package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shaderstat.harness.vulkan.Radv;

/** Runs each block of commands in the README through a shell, in an empty folder beside the checkout's shaders. */
class ReadmeTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("shaderstat.checkout"));

    @TempDir
    Path folder;

    static Stream<String> blocks() throws IOException {
        return Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(CHECKOUT.resolve("README.md")))
                .results()
                .map(block -> block.group(1));
    }

    @ParameterizedTest(name = "block {index}")
    @MethodSource("blocks")
    void theCommandsSucceed(String block) throws Exception {
        assumeTrue(!block.contains("--backend vulkan") || !Radv.manifest().isEmpty());
        assumeTrue(!block.contains("HEAD") || Files.exists(CHECKOUT.resolve(".git")), "this is no git checkout");
        Files.createSymbolicLink(folder.resolve("corpus"), CHECKOUT.resolve("corpus"));
        // The launcher would start a build inside this one, as would the command that runs these tests.
        String script = "shaderstat() { " + launcher() + " \"$@\"; }; mvn() { :; }\n"
                + block.replace("./shaderstat", "shaderstat");
        Path log = folder.resolve("log");
        Process shell = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();

        int exit = shell.waitFor();
        Files.delete(folder.resolve("corpus"));

        assertThat(exit).as(Files.readString(log)).isZero();
        assertThat(log).content().containsIgnoringCase("affected");
    }

    @Test
    void everyPageOfTheDocsIsListed() throws IOException {
        String readme = Files.readString(CHECKOUT.resolve("README.md"));
        try (Stream<Path> pages = Files.list(CHECKOUT.resolve("docs"))) {
            assertThat(pages.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allMatch(page -> readme.contains("(docs/" + page.getFileName() + ")"));
        }
    }

    private static String launcher() {
        return Histories.process(List.of()).command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
