package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnlyTest {
    @TempDir
    Path dir;

    private Corpora project;

    @BeforeEach
    void writeShaders() throws IOException {
        project = new Corpora(dir).withFive();
    }

    private List<String> shadersOf(String run) {
        return project.export(run)
                .lines()
                .skip(1)
                .map(row -> row.split(",", -1)[1])
                .toList();
    }

    @Test
    void takesTheShadersThatDifferBetweenTwoRunsAndMarksTheRunPartial() {
        project.compile("compare", "--set", "unroll.max-iterations=8", "--set", "unroll.aggressive-iterations=8");

        project.compile("run", "--name", "again", "--only", "compare-before..compare-after");

        assertThat(shadersOf("again")).containsExactly("t12.comp", "t24.comp");
        assertThat(project.cli("runs").out()).containsPattern("again .*partial");
    }

    @Test
    void aListIsReadAsEditorsAndSpreadsheetsSaveIt() throws IOException {
        Path list = project.write(
                "list.txt", "\uFEFF# the worst\r\n\"loops/t4.comp/cs\"\r\n\r\n  loops\\t12.comp \r\n*/sine*");

        project.compile("run", "--name", "some", "--only", list);

        assertThat(shadersOf("some")).containsExactly("sine.frag", "t12.comp", "t4.comp");
    }

    @Test
    void aNameThatTheCorpusLacksIsRefusedWithItsLine() throws IOException {
        Path list = project.write("list.txt", "loops/t4.comp\nloops/t5.comp\n");

        Cli run = project.compile("run", "--name", "some", "--only", list);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("list.txt:2", "loops/t5.comp");
    }

    @Test
    void aGateDoesNotPassAnEditThatTheListLeavesOut() throws Exception {
        Path list = project.write("list.txt", "loops/*");
        project.commitAll();
        project.write("shaders/flat/sine.frag", Corpora.straight("sin(cos(x))"));

        Cli gate = project.compile("compare", "--before-corpus", "HEAD", "--only", list, "--fail-on", "Instrs>1%");

        assertThat(gate.exit()).isEqualTo(1);
        assertThat(gate.err()).contains("flat/sine.frag/fs: edited or added, and left out by --only");
    }
}
