package shaderstat.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** What a command line did when run in this process. */
public record Cli(int exit, String out, String err) {
    public static Cli run(Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = Main.run(out, err, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Cli(exit, out.toString(UTF_8), err.toString(UTF_8));
    }
}
