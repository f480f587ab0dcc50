package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtractTest {
    @TempDir
    Path dir;

    private List<String> figures(Corpora project, String run, String name) {
        return project.export(run)
                .lines()
                .filter(row -> row.contains(name))
                .map(row -> row.substring(row.indexOf(",ok,")))
                .toList();
    }

    @Test
    void theSmallCorpusNeedsNoSettingsAndGivesTheSameFigures() throws IOException {
        Corpora project = new Corpora(dir).withFive();
        project.write("shaders/lit/plain.frag", Corpora.straight("x") + "#include \"part.h\"\n");
        project.write("shaders/lit/part.h", "const int TAPS = 4;\n");
        project.write(
                "shaders/lit/fog.frag",
                Corpora.straight("THICK ? sin(x * DENSITY) * SCALE : x")
                        .replace(
                                "void",
                                "layout(constant_id = 0) const bool THICK = false; layout(constant_id = 1) const float DENSITY = 0.0;\nvoid"));
        project.write(
                "shaders/lit/permutations.toml",
                "[[shader]]\nfile = 'fog.frag'\ndefines = { SCALE = [2.5, 3.5] }\nconstants = { THICK = true, DENSITY = 1.5 }\n");
        Path list = project.write("list.txt", "lit/plain.frag\n*SCALE=2.5*");
        Path bug = dir.resolve("bug");
        project.compile("run", "--name", "whole", "--only", list);

        Cli extract = project.cli("extract", project.shaders(), "--only", list, "-o", bug);
        project.cli("run", bug, "--gpu", "navi21", "--name", "small");

        assertThat(extract.err()).contains("Wrote 2 of 8");
        assertThat(bug.resolve("lit/part.h")).exists();
        assertThat(project.export("small")).hasLineCount(3);
        for (String name : List.of("plain.frag", "fog.frag")) {
            assertThat(figures(project, "small", name))
                    .isEqualTo(figures(project, "whole", name))
                    .hasSize(1);
        }
    }

    @Test
    void aFolderThatHoldsAnythingIsNotWrittenTo() throws IOException {
        Corpora project = new Corpora(dir).withFive();

        assertThat(project.cli("extract", project.shaders(), "-o", project.shaders())
                        .err())
                .contains("is not empty");
    }
}
