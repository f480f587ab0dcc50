package shaderstat.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class DatabaseFaultsTest {
    @TempDir
    Path folder;

    private static Cli finish(Process process) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Cli(process.waitFor(), "", output);
    }

    @Test
    void fourProcessesWriteANewDatabaseWhileAnotherReads() throws Exception {
        Path db = folder.resolve("runs.db");
        Map<String, String> expected = new LinkedHashMap<>();
        List<ProcessBuilder> commands = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Path csv = Histories.csv(folder, i, 0, 5000);
            expected.put("r" + i, Files.readString(csv));
            commands.add(Histories.process(List.of(), "import", csv, "--name", "r" + i, "--db", db));
        }
        List<Process> writers = new ArrayList<>();
        for (ProcessBuilder command : commands) {
            writers.add(command.start());
        }

        boolean writing = true;
        while (writing) {
            writing = writers.stream().anyMatch(Process::isAlive);
            for (String name : Files.exists(db) ? Histories.names(db) : List.<String>of()) {
                assertThat(Cli.run("export", name, "--db", db).out()).isEqualTo(expected.get(name));
            }
            Thread.sleep(10);
        }

        for (Process writer : writers) {
            Cli cli = finish(writer);
            assertThat(cli.exit()).as(cli.err()).isZero();
        }
        assertThat(Histories.names(db)).containsExactlyInAnyOrderElementsOf(expected.keySet());
    }

    @Test
    void aWriteThatTheFileSystemCutsShortChangesNothing() throws Exception {
        Path db = folder.resolve("runs.db");
        Cli.run("import", Histories.csv(folder, 1, 0, 10), "--name", "old", "--db", db);
        byte[] before = Files.readAllBytes(db);
        List<String> limited = List.of("sh", "-c", "ulimit -f 400 && exec \"$@\"", "sh");

        Cli cli = finish(
                Histories.process(limited, "import", Histories.csv(folder, 2, 0, 20_000), "--name", "new", "--db", db)
                        .start());

        assertThat(cli.exit()).isEqualTo(2);
        assertThat(cli.err().lines()).singleElement().asString().contains(db.toString(), "disk");
        assertThat(Histories.names(db)).containsExactly("old");
        assertThat(db).hasBinaryContent(before);
    }

    @Test
    void aDatabaseInAReadOnlyFolderCanBeReadAndNotWritten() throws Exception {
        Path csv = Histories.csv(folder, 1, 0, 10);
        Path locked = Files.createDirectory(folder.resolve("locked"));
        Path db = locked.resolve("runs.db");
        Cli.run("import", csv, "--name", "old", "--db", db);
        byte[] before = Files.readAllBytes(db);
        Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r-xr-xr-x"));
        // Permissions bind root only once it has given up its capabilities.
        List<String> bound = Files.isWritable(locked) ? List.of("setpriv", "--bounding-set=-all") : List.of();
        assumeTrue(bound.isEmpty() || Files.exists(Path.of("/usr/bin/setpriv")), "running as root without setpriv");

        Process prune =
                Histories.process(bound, "prune", "old", "--yes", "--db", db).start();
        Process write = Histories.process(bound, "import", csv, "--name", "new", "--db", db)
                .start();
        Cli pruned = finish(prune);
        Cli written = finish(write);

        assertThat(pruned.err()).contains("NAME", "old", "read-only");
        assertThat(written.err()).contains("read-only");
        assertThat(List.of(pruned.exit(), written.exit())).containsOnly(2);
        assertThat(db).hasBinaryContent(before);
    }
}
