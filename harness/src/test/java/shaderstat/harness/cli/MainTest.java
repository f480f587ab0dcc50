package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
    static Set<String> commands() {
        return Main.everyCommand().getSubcommands().keySet();
    }

    private static Cli withBrokenOutput(String cause) {
        var err = new ByteArrayOutputStream();
        var broken = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
        return new Cli(Main.run(broken, err, "gpus"), "", err.toString(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandsHelpHasAnExampleAndTakesADatabase(String command) {
        Cli help = Cli.run(command, "--help");
        assertThat(help.exit()).isZero();
        assertThat(help.out()).contains("--db").containsPattern("(?s)Examples?:.*shaderstat " + command);
    }

    @Test
    void aMistypedCommandGetsTheNearestName() {
        assertThat(Cli.run("compair"))
                .isEqualTo(new Cli(2, "", "shaderstat: unknown command 'compair'\nDid you mean compare?\n"));
    }

    @Test
    void aClosedPipeIsSilent() {
        assertThat(withBrokenOutput("Broken pipe")).isEqualTo(new Cli(0, "", ""));
    }

    @Test
    void aFullDiskIsNot() {
        assertThat(withBrokenOutput("No space left on device"))
                .isEqualTo(new Cli(2, "", "shaderstat: cannot write to standard output: No space left on device\n"));
    }

    @Test
    void theListsNameAliasesOptionsAndPresets() {
        assertThat(Cli.run("gpus").out()).containsPattern("navi21 .*sienna_cichlid");
        assertThat(Cli.run("passes").out())
                .containsPattern("unroll.max-iterations +32 ")
                .contains("no-unroll");
        assertThat(Cli.run("passes", "no-unroll").out()).contains("unroll.enabled = false");
    }
}
