package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.passes.Pass;

/** The run "apart" is made by a build that lacks one algebraic rule, and which has since been overwritten. */
class OtherBuildTest {
    private Corpora project;

    @BeforeEach
    void runTwoBuilds(@TempDir Path dir) throws Exception {
        project = new Corpora(dir);
        project.write("shaders/fx/square.frag", Corpora.straight("abs(x) * abs(x)"));
        Path passes = project.copyOfModule(Pass.class);
        Path rules = passes.resolve("shaderstat/passes/algebra/rules.txt");
        Files.writeString(rules, Files.readString(rules).replace("(fmul (fabs a) (fabs a)) -> (fmul a a)\n", ""));
        Process run = project.startRun(passes + File.pathSeparator + System.getProperty("java.class.path"));
        assertThat(new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("1 ok");
        Files.delete(rules);
        project.compile("run", "--name", "here");
    }

    @Test
    void eachSideShowsItsOwnBuildsCodeAndNothingIsCalledTheSameWithoutIt() throws SQLException {
        assertThat(project.cli("explain", "square", "apart", "here").out())
                .contains("each side was compiled by its own")
                .containsPattern("\n-%\\S+ = fabs ");

        try (Connection db = DriverManager.getConnection(
                        "jdbc:sqlite:" + project.dir().resolve("test.db"));
                Statement statement = db.createStatement()) {
            statement.execute("UPDATE run SET build = 'never kept' WHERE name = 'apart'");
        }

        assertThat(project.cli("explain", "square", "apart", "here").out())
                .contains("it has not been compared")
                .doesNotContain("the same", "never differ");
    }
}
