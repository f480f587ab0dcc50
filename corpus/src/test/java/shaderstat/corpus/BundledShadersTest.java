package shaderstat.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundledShadersTest {
    @Test
    void everyPermutationOfAtLeastFortyProgramsLoads(@TempDir Path folder) {
        Corpus corpus = Fixtures.scan(BundledShaders.copyTo(folder));

        assertThat(corpus.warnings()).isEmpty();
        assertThat(corpus.jobs().stream()
                        .map(job -> job.shader().replaceAll("@.*", ""))
                        .distinct())
                .hasSizeGreaterThanOrEqualTo(40);
        assertThat(Fixtures.stages(corpus))
                .allSatisfy(stage -> assertThat(stage.load().specialization()).isNotEmpty());
    }
}
