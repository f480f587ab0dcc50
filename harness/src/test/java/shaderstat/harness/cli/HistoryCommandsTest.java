package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandsTest {
    @TempDir
    Path folder;

    private Path db;

    @BeforeEach
    void importThreeNights() throws IOException {
        db = folder.resolve("runs.db");
        for (int night = 1; night <= 3; night++) {
            Path csv = Histories.csv(folder, night, 0, 10);
            String time = "2027-01-0" + night;
            Cli cli = Cli.run(
                    "import",
                    csv,
                    "--name",
                    "n" + night,
                    "--db",
                    db,
                    "--gpu",
                    "navi21",
                    "--time",
                    time,
                    "--commit",
                    "c" + night,
                    "--branch",
                    "main");
            assertThat(cli.exit()).as(cli.err()).isZero();
        }
    }

    @Test
    void aSelectorExportsWhatWasImported() throws IOException {
        assertThat(Cli.run("export", "branch:main~1", "--db", db).out())
                .isEqualTo(Files.readString(Histories.csv(folder, 2, 0, 10)));
    }

    @Test
    void runsListsThemOldestFirst() {
        assertThat(Cli.run("runs", "--db", db).out().lines())
                .hasSize(4)
                .element(1)
                .asString()
                .startsWith("n1    2027-01-01T00:00:00Z  csv      navi21  10       10  c1      main");
    }

    @Test
    void aMistypedRunGetsTheNearestName() {
        Cli cli = Cli.run("export", "n33", "--db", db);

        assertThat(cli.exit()).isEqualTo(2);
        assertThat(cli.err()).contains("no run named 'n33'", "n3");
    }

    @Test
    void aRunOfAnotherGpuIsRefused() {
        assertThat(Cli.run("export", "n1", "--gpu", "vega10", "--db", db).err()).contains("of navi21, not of vega10");
    }

    @Test
    void aGpuImportedUnderItsOtherNameJoinsTheSameHistory() throws IOException {
        Path csv = Histories.csv(folder, 4, 0, 10);
        Cli.run("import", csv, "--name", "n4", "--gpu", "sienna_cichlid", "--time", "2027-01-04", "--db", db);

        Cli cli = Cli.run("diff", "latest~1", "latest", "--format", "commit", "--db", db);

        assertThat(cli.out()).startsWith("fossil-db (Sienna Cichlid):");
        assertThat(cli.err()).doesNotContain("The GPUs differ");
    }

    @Test
    void aDashForTheOutputFileIsStandardOutput() {
        assertThat(Cli.run("export", "n1", "-o", "-", "--db", db).out()).startsWith("app,shader,stage,status,");
    }

    @Test
    void anExportDoesNotReplaceTheFileThatItReads() throws IOException {
        Path csv = Files.writeString(folder.resolve("a.csv"), "name,Instrs\nsky,60\n");

        assertThat(Cli.run("export", csv, "-o", csv).exit()).isEqualTo(2);
        assertThat(csv).hasContent("name,Instrs\nsky,60\n");
    }

    @Test
    void aBaselineThatIsNotThereExitsWith2() {
        Cli cli = Cli.run("diff", "commit:f00", "latest", "--db", db);

        assertThat(cli.exit()).isEqualTo(2);
        assertThat(cli.err()).contains("no run of commit f00");
    }

    @Test
    void pruneOnlyListsUntilItIsConfirmed() {
        assertThat(Cli.run("prune", "--keep-last", 1, "--db", db).out())
                .contains("n1", "n2")
                .doesNotContain("n3");
        assertThat(Histories.names(db)).containsExactly("n1", "n2", "n3");

        Cli.run("prune", "--keep-last", 1, "--db", db, "--yes");

        assertThat(Histories.names(db)).containsExactly("n3");
    }

    @Test
    void aProjectCanNameAndTurnAStatistic() throws IOException {
        Path config = Files.writeString(
                folder.resolve("shaderstat.toml"), "[statistics.Speed]\nbetter = \"higher\"\naliases = [\"fps\"]\n");
        Path before = Files.writeString(folder.resolve("a.csv"), "name,FPS\nsky,60\n");
        Path after = Files.writeString(folder.resolve("b.csv"), "name,speed\nsky,30\n");

        Cli cli = Cli.run("diff", before, after, "--config", config, "--fail-on", "Speed>1%");

        assertThat(cli.out()).contains("Speed: 60 -> 30 (-50.00%)");
        assertThat(cli.exit()).isEqualTo(1);
    }
}
