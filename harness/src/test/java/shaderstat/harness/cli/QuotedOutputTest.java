package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shaderstat.corpus.BundledShaders;
import shaderstat.harness.demo.DemoFolder;

/**
 * Runs the commands of each {@code console} block, and finds the quoted lines in what they print, in order. A line may
 * be cut short with {@code ...}.
 */
class QuotedOutputTest {
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ ).*\n)*)");

    /** One for all pages, so that they share the cache. */
    @TempDir
    static Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        BundledShaders.copyTo(folder.resolve("corpus/shaders"));
        DemoFolder demo = new DemoFolder(folder.resolve("shaderstat-demo"));
        demo.shaders();
        demo.editedShaders();
    }

    /** The other pages compile the bundled shaders many times over. */
    static Stream<String> pages() {
        return Stream.of(
                System.getProperty("shaderstat.pages", "README.md,docs/why.md").split(",", -1));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void isWhatTheCommandsPrint(String page) throws Exception {
        String blocks = DocPage.read(page).blocks("console").collect(Collectors.joining());
        assertThat(blocks).startsWith("$ ");
        for (var command : COMMAND.matcher(blocks).results().toList()) {
            Cli shell = DocPage.run(command.group(1), folder);

            assertThat(shell.exit()).as(shell.out()).isLessThan(ExitCode.BAD_INPUT);
            List<String> rest = shell.out().lines().map(String::stripTrailing).toList();
            for (String quoted : command.group(2).lines().toList()) {
                rest = after(quoted, rest, command.group(1) + " prints:\n" + shell.out());
            }
        }
    }

    private static List<String> after(String quoted, List<String> lines, String context) {
        if (quoted.equals("...")) {
            return lines;
        }
        Pattern shape = Pattern.compile(Arrays.stream(quoted.split(" \\.\\.\\.$", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")));
        List<String> rest =
                lines.stream().dropWhile(shape.asMatchPredicate().negate()).toList();
        assertThat(rest).as("%s%nNot found: %s", context, quoted).isNotEmpty();
        return rest.subList(1, rest.size());
    }
}
