package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterruptedRunTest {
    @ParameterizedTest(name = "killed outright: {0}")
    @ValueSource(booleans = {true, false})
    void itRecordsNothingAndTheNextRunReusesItsWork(boolean killed, @TempDir Path dir) throws Exception {
        var project = new Corpora(dir);
        project.write("shaders/app/a.frag", Corpora.straight("x * N"));
        String values = IntStream.range(0, 800).boxed().toList().toString();
        project.write("shaders/app/permutations.toml", "[[shader]]\nfile = 'a.frag'\ndefines.N = " + values);

        Process run = project.startRun(System.getProperty("java.class.path"), "-j", "1");
        File cache = dir.resolve("test.db.cache").toFile();
        while (run.isAlive() && cache.length() == 0) {
            Thread.sleep(5);
        }
        if (killed) {
            run.toHandle().destroyForcibly();
        } else {
            run.toHandle().destroy();
        }
        assertThat(run.getInputStream().readAllBytes()).isEmpty();
        assertThat(run.waitFor()).isGreaterThan(128);

        Cli again = project.compile("run", "--name", "apart");
        assertThat(again.exit()).as(again.err()).isZero();
        assertThat(again.err()).contains("800 ok").doesNotContain("took 0 from");
    }
}
