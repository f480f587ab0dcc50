package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetsTest {
    @TempDir
    Path dir;

    private Corpora project;

    /** An app of one shader for each figure, from a to z, with an empty cell for a dash. */
    private Path csv(String name, String figures) throws IOException {
        StringBuilder text = new StringBuilder("app,shader,stage,Instrs,VGPRs\n");
        char shader = 'a';
        for (String figure : figures.split(" ", -1)) {
            text.append("post,")
                    .append(shader++)
                    .append(",fs,10,")
                    .append(figure.replace("-", ""))
                    .append('\n');
        }
        return project.write(name, text.toString());
    }

    @BeforeEach
    void makeProject() {
        project = new Corpora(dir);
    }

    @ParameterizedTest
    @CsvSource({
        "post/*:VGPRs<=64, 60 10, 64 10, 0",
        "post/*:VGPRs<=64, 64 10, 65 10, 1",
        "post/b*:VGPRs<=64, 64 10, 65 10, 0",
        "VGPRs<=64, 80 10, 80 12, 0",
        "VGPRs<=64, 80 10, 72 10, 0",
        "VGPRs<=64, 80 10, 81 10, 1",
        "VGPRs<=64, 10, 10 65, 1",
        "VGPRs<=64, 10, 10 64, 0",
        "VGPRs<=64, 10, 10 -, 1",
        "VGPRs<=64, 10 10, 10 -, 1",
        "VGPRs<=64, 10 90, 10, 0",
        "post/b*:VGPRs<=64, 10 90, 10, 0",
        "vgprs >= 10, 10, 9, 1",
        "VGPRs>=10, 8, 9, 0",
        "ui/*:VGPRs<=64, 10, 10, 2",
        "VGPR<=64, 10, 10, 2",
        "VGPRs<64, 10, 10, 2",
        "VGPRs<=5%, 10, 10, 2"
    })
    void aComparisonFailsOnAShaderThatGoesPastItsBudgetOrFurther(String budget, String before, String after, int exit)
            throws IOException {
        Cli diff = project.cli("diff", csv("a.csv", before), csv("b.csv", after), "--budget", budget);

        assertThat(diff.exit()).as(diff.err()).isEqualTo(exit);
    }

    @Test
    void aRunIsStoredAndThenHeldToTheProjectsBudgets() throws IOException {
        project.withFive();
        Path config = project.write("shaderstat.toml", "[budgets]\nlimits = ['loops/*:Instrs<=60', 'Occupancy>=1%']\n");

        Cli run = project.compile("run", "--name", "a", "--config", config);

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains("loops/t24.comp/cs").doesNotContain("t4.comp", "flat/");
        assertThat(project.export("a")).contains("t24.comp");
        assertThat(project.compile("run", "--name", "b", "--config", config, "--no-gates")
                        .exit())
                .isZero();
    }

    @Test
    void aShaderThatDoesNotCompileIsNotWithinItsBudgetUntilThatIsAccepted() throws IOException {
        project.withFive().write("shaders/flat/broken.frag", Corpora.straight("z"));
        Path config = project.write(
                "shaderstat.toml",
                "[[gates.accept]]\nshaders = '*broken*'\ncovers = ['failing']\nreason = 'A sketch'\n");

        assertThat(project.compile("run", "--name", "a", "--budget", "VGPRs<=256")
                        .err())
                .contains("broken.frag/fs: not measured");
        assertThat(project.compile("run", "--name", "b", "--budget", "VGPRs<=256", "--config", config)
                        .exit())
                .isZero();
    }
}
