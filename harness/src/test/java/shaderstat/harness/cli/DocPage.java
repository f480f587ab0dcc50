package shaderstat.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown page of the checkout, and a shell for the commands that it shows. */
record DocPage(String text) {
    static final Path CHECKOUT = Path.of(System.getProperty("shaderstat.checkout"));

    static DocPage read(String name) {
        try {
            return new DocPage(Files.readString(CHECKOUT.resolve(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Stream<String> blocks(String language) {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(block -> block.group(1));
    }

    /** Stops at the first command that fails. Both streams come back as the output, as on a terminal. */
    static Cli run(String commands, Path folder) throws IOException, InterruptedException {
        // The launcher would start a build inside this one, as would the command that runs these tests.
        String script = "shaderstat() { " + launcher() + " \"$@\"; }; mvn() { :; }\n"
                + commands.replace("./shaderstat", "shaderstat");
        Process shell = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        return new Cli(shell.waitFor(), output, "");
    }

    private static String launcher() {
        return Histories.process(List.of()).command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
