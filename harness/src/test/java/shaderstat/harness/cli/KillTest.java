package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Kills each command that writes, once, or as often as {@code -Dshaderstat.kills} says. Every other kill, from the
 * first, is aimed at the transaction, which is too short for a moment chosen at random to find often.
 */
class KillTest {
    private static final int KILLS = Integer.getInteger("shaderstat.kills", 1);
    private static final int ROWS = KILLS > 1 ? 15_000 : 5_000;

    private final Random random = new Random();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"run", "import", "merge", "prune"})
    void aKillLeavesTheDatabaseAsItWasOrAsItWouldHaveBeen(String name) throws Exception {
        Path original = folder.resolve("original.db");
        for (int seed = 0; seed < 2; seed++) {
            Cli.run("import", Histories.csv(folder, seed, 0, ROWS), "--name", "old" + seed, "--db", original);
        }
        List<Object> command = command(name);
        Map<String, String> before = contents(original);
        Path finished = Files.copy(original, folder.resolve("finished.db"));
        assertThat(Cli.run(on(finished, command)).exit()).isZero();
        Map<String, String> after = contents(finished);
        Duration lifetime = Duration.ZERO;
        int inTransaction = 0;

        for (int kill = 0; kill < KILLS; kill++) {
            Path db = Files.copy(original, folder.resolve(kill + ".db"));
            Path journal = Path.of(db + "-journal");
            long start = System.nanoTime();
            Process process = Histories.process(List.of(), on(db, command))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            if (kill % 2 == 0) {
                awaitTransaction(process, journal);
                lifetime = Duration.ofNanos(System.nanoTime() - start)
                        .multipliedBy(3)
                        .dividedBy(2);
            }
            // Transactions differ in length a hundredfold, so the aimed delays do too.
            long window = lifetime.toNanos() >> (kill % 2 == 0 ? random.nextInt(3, 11) : 0);
            process.waitFor(random.nextLong(window + 1), TimeUnit.NANOSECONDS);
            process.destroyForcibly().waitFor();
            boolean hadCompiled = name.equals("run") && Files.exists(journal);
            inTransaction += Files.exists(journal) ? 1 : 0;

            Map<String, String> left = contents(db);
            assertThat(left.equals(before) || left.equals(after))
                    .as("runs left: %s", left.keySet())
                    .isTrue();
            assertIntact(db);
            if (left.equals(before)) {
                Cli again = Cli.run(on(db, command));
                assertThat(contents(db).equals(after)).as(again.err()).isTrue();
                if (hadCompiled) {
                    assertThat(again.err()).containsPattern("[1-9]\\d* from the cache");
                }
            }
        }
        System.out.println(name + ": " + KILLS + " kills, " + inTransaction + " of them inside a transaction");
    }

    private List<Object> command(String name) throws IOException {
        Path shaders = Path.of(System.getProperty("shaderstat.checkout"), "corpus/shaders");
        return switch (name) {
            case "run" -> List.of(name, shaders, "--include", "**/tone_map.frag", "--gpu", "navi21", "--name", "new");
            case "import" -> List.of(name, Histories.csv(folder, 2, 0, ROWS), "--name", "old1", "--replace");
            case "merge" ->
                List.of(
                        name,
                        Histories.shard(Histories.csv(folder, 2, 0, ROWS / 2), "new", 1, 2),
                        Histories.shard(Histories.csv(folder, 2, ROWS / 2, ROWS), "new", 2, 2));
            default -> List.of(name, "--keep-last", 1, "--yes");
        };
    }

    private static Object[] on(Path db, List<Object> command) {
        List<Object> all = new ArrayList<>(command);
        all.addAll(List.of("--db", db));
        return all.toArray();
    }

    private static void awaitTransaction(Process process, Path journal) {
        while (process.isAlive() && !Files.exists(journal)) {
            LockSupport.parkNanos(500_000);
        }
    }

    /** The export of each run by its name. */
    private static Map<String, String> contents(Path db) {
        Map<String, String> runs = new LinkedHashMap<>();
        for (String name : Histories.names(db)) {
            runs.put(name, Cli.run("export", name, "--db", db).out());
        }
        return runs;
    }

    private static void assertIntact(Path db) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + db);
                var check = connection.createStatement().executeQuery("PRAGMA integrity_check")) {
            assertThat(check.getString(1)).isEqualTo("ok");
        }
    }
}
