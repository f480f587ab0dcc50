package shaderstat.stats.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.stats.Runs.CATALOGUE;
import static shaderstat.stats.Runs.csv;
import static shaderstat.stats.Runs.run;
import static shaderstat.stats.Runs.table;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.Runs;
import shaderstat.stats.Statistic.Direction;
import shaderstat.stats.Statistic.Kind;
import shaderstat.stats.TableBuilder;

class StoreTest {
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("runs 100% #1?.db");
    }

    private void add(Run run) {
        try (Store store = Store.create(file, CATALOGUE)) {
            store.add(run, false);
        }
    }

    private Run load(String name) {
        try (Store store = Store.open(file, CATALOGUE)) {
            return store.run(name);
        }
    }

    private void execute(String sql) {
        try (var database = new Database(file, true)) {
            database.write(() -> database.execute(sql));
        }
    }

    private List<String> query(String sql) {
        try (var database = new Database(file, false)) {
            return database.read(() -> {
                List<String> values = new ArrayList<>();
                try (var statement = database.prepare(sql);
                        var row = statement.executeQuery()) {
                    while (row.next()) {
                        values.add(row.getString(1));
                    }
                }
                return values;
            });
        }
    }

    @Test
    void aRunComesBackAsItWentIn() {
        var info = new RunInfo(
                "it's \"new\"",
                Instant.ofEpochMilli(1_800_000_000_123L),
                new RunInfo.Compiler(
                        "vulkan", "navi21", "model", "rev", "text", "22.3", Map.of("A", "b"), Map.of("icd", "/x")),
                new RunInfo.Corpus(List.of("/b", "/a"), List.of("*.spv"), List.of("old/*"), "f00"),
                new RunInfo.Origin("abc", "main", List.of("z", "y"), Instant.ofEpochSecond(1_700_000_000)),
                new RunInfo.Shard(2, 3));
        add(new Run(info, Runs.awkward()));

        Run loaded = load(info.name());

        assertThat(loaded.info()).isEqualTo(info);
        assertThat(csv(loaded.table())).isEqualTo(csv(Runs.awkward()));
    }

    @Test
    void theViewsAnswerByRunAppShaderAndStatistic() {
        add(run("r", Runs.awkward()));

        assertThat(query("SELECT value FROM results WHERE run = 'r' AND app = '=app' AND shader = '=1+1'"))
                .containsExactly("31257819536", "0.015625", "0x8000000000000000");
        assertThat(query("SELECT sum(value) FROM results WHERE app = 'a b' AND statistic = 'cycles'"))
                .containsExactly("-1.125");
        assertThat(query("SELECT shader || ': ' || note FROM shaders WHERE status = 'invalid'"))
                .containsExactly("broken.spv: word 5: \"bad\"\nmagic");
    }

    @Test
    void aNightThatChangesOnePercentCostsUnder18BytesAShader() throws IOException {
        int shaders = 20_000;
        add(run("first", table(shaders)));
        long first = Files.size(file);
        Run edited = run("edited", table(0, shaders, shader -> shader % 100 == 0 ? 1 : 0));
        add(edited);
        long second = Files.size(file);
        add(run("replaced", table(shaders / 100, shaders + shaders / 100, shader -> 0)));

        // Under 2.5 MB for 134,572 shaders.
        assertThat(second - first).isLessThan(18L * shaders);
        assertThat(Files.size(file) - second).isLessThan(18L * shaders);
        assertThat(csv(load("edited").table())).isEqualTo(csv(edited.table()));
    }

    @Test
    void removingARunGivesItsSpaceBackAndSparesWhatOthersShare() throws IOException {
        Run kept = run("kept", table(0, 4000, shader -> shader % 7 == 0 ? 0 : 1));
        add(run("old", table(4000)));
        add(kept);
        long before = Files.size(file);

        try (Store store = Store.open(file, CATALOGUE)) {
            store.remove(List.of("old"));
            assertThat(store.has("old")).isFalse();
        }

        assertThat(Files.size(file)).isLessThan(before * 2 / 3);
        assertThat(csv(load("kept").table())).isEqualTo(csv(kept.table()));
    }

    @Test
    void aNameInUseIsReplacedOnlyOnRequest() {
        add(run("a", table(3)));

        try (Store store = Store.open(file, CATALOGUE)) {
            long checksum = store.runs().get(0).checksum();
            assertThatThrownBy(() -> store.addAll(List.of(run("b", table(1)), run("a", table(5))), false))
                    .hasMessageContaining("already a run named 'a'");
            assertThat(store.runs()).extracting(StoredRun::shaders).containsExactly(3);

            store.add(run("a", table(0, 3, shader -> 1)), true);
            assertThat(store.runs())
                    .singleElement()
                    .extracting(StoredRun::checksum)
                    .isNotEqualTo(checksum);
        }
    }

    @Test
    void aNameServesTwoBranchesAndMeansTheNewestRun() {
        try (Store store = Store.create(file, CATALOGUE)) {
            store.add(new Run(Runs.info("monday", Instant.EPOCH, "navi21", "a", "main"), table(1)), false);
            store.add(new Run(Runs.info("monday", Instant.EPOCH, "navi21", "b", "stable"), table(2)), false);
            assertThat(store.run("monday").table().size()).isEqualTo(2);
            assertThat(store.run("main/monday").table().size()).isOne();

            Run again = new Run(Runs.info("monday", Instant.EPOCH, "navi21", "c", "main"), table(3));
            assertThatThrownBy(() -> store.add(again, false)).hasMessageContaining("already a run named 'main/monday'");
            store.add(again, true);
            assertThat(store.runs())
                    .extracting(run -> run.info().name() + " " + run.shaders())
                    .containsExactly("stable/monday 2", "monday 3");
        }
    }

    /** The URIs are those that Java makes of Windows paths; SQLite's documentation of URIs gives the forms that it takes. */
    @ParameterizedTest
    @CsvSource({
        "file://server/share/my%20runs.db, file:////server/share/my%20runs.db",
        "file://build_01/share/runs.db, file:////build_01/share/runs.db",
        "file:///C:/runs.db, file:///C:/runs.db"
    })
    void aWindowsPathKeepsItsServer(URI path, String expected) {
        assertThat(Database.sqliteUri(path)).isEqualTo(expected);
    }

    @Test
    void aSelectorCannotBeAName() {
        assertThatThrownBy(() -> add(run("latest~1", table(1)))).hasMessageContaining("selects among runs");
    }

    @Test
    void aMistypedNameCarriesTheValidOnes() {
        add(run("before", table(1)));

        assertThatThrownBy(() -> load("befor"))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.candidates()).containsExactly("before"));
    }

    private void assertRefusedUntouched(Runnable action, String cause) throws IOException {
        byte[] before = Files.readAllBytes(file);

        assertThatThrownBy(action::run)
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(file.toString(), cause);
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aFileThatIsNoDatabaseIsLeftAlone() throws IOException {
        Files.writeString(file, "my notes\n".repeat(100));

        assertRefusedUntouched(() -> add(run("a", table(1))), "not a shaderstat database");
    }

    @Test
    void aOneByteFileIsLeftAlone() throws IOException {
        Files.writeString(file, "x");

        assertRefusedUntouched(() -> add(run("a", table(1))), "not a shaderstat database");
    }

    @Test
    void anotherProgramsDatabaseIsLeftAlone() throws IOException {
        execute("CREATE TABLE recipes (name TEXT)");

        assertRefusedUntouched(() -> add(run("a", table(1))), "not a shaderstat database");
    }

    @Test
    void aNewerVersionsDatabaseIsLeftAlone() throws IOException {
        add(run("a", table(1)));
        execute("PRAGMA user_version = " + (Schema.VERSION + 1));

        assertRefusedUntouched(() -> load("a"), "newer shaderstat");
    }

    @Test
    void aFullDiskChangesNothing() throws Exception {
        add(run("a", table(10)));
        var database = new Database(file, false);
        database.number("PRAGMA max_page_count = " + (database.number("PRAGMA page_count") + 2));

        try (Store store = new Store(database, CATALOGUE)) {
            assertRefusedUntouched(() -> store.add(run("a", table(2000)), true), "the disk is full");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE result SET value_2 = value_2 + 1 WHERE id = 7",
                "UPDATE result SET value_2 = NULL WHERE id = 7",
                "UPDATE result SET value_2 = 'many' WHERE id = 7",
                "UPDATE result SET status = 'failed' WHERE id = 7",
                "UPDATE shader SET name = name || 'x' WHERE id = 7",
                "UPDATE run_result SET result = 8 WHERE shader = 7",
                "UPDATE run SET shaders = 99",
                "DELETE FROM run_result WHERE shader = 7",
                "DELETE FROM run_column WHERE position = 3",
                "DELETE FROM result WHERE id = 2"
            })
    void changedResultsAreNeverPassedOffAsTheRun(String damage) throws IOException {
        add(run("a", table(100)));
        execute(damage);

        assertRefusedUntouched(() -> load("a"), "damaged");
    }

    @Test
    void everyFractionComesBackToTheLastBit() {
        var random = new Random(1);
        var table = new TableBuilder();
        int cycles = table.column(CATALOGUE.statistic("Cycles"));
        for (int i = 0; i < 4000; i++) {
            double value = i % 2 == 0 ? Double.longBitsToDouble(random.nextLong()) : random.nextInt(99_999) / 100.0;
            table.row("app", "s" + i, "fs").set(cycles, value);
        }
        Run run = run("a", table.build());
        add(run);

        assertThat(csv(load("a").table())).isEqualTo(csv(run.table()));
    }

    @Test
    void timingsAndFingerprintsComeBackAndTimingsDoNotKeepRunsFromSharing() {
        Catalogue timed = CATALOGUE.with("Took", Direction.LOWER, Kind.TIMING, List.of());
        for (int night = 1; night <= 2; night++) {
            var table = new TableBuilder();
            int instrs = table.column(timed.statistic("Instrs"));
            int took = table.column(timed.statistic("Took"));
            table.row("app", "b", "fs").fingerprint(-5).set(instrs, 10).set(took, night + 0.5);
            table.row("app", "a", "fs").set(instrs, 20);
            add(run("night-" + night, table.build()));
        }

        RunTable loaded = load("night-2").table();

        assertThat(csv(loaded)).contains("app,a,fs,ok,20,,", "app,b,fs,ok,10,2.5,");
        assertThat(List.of(loaded.fingerprint(0), loaded.fingerprint(1))).containsExactly(RunTable.NO_FINGERPRINT, -5L);
        assertThat(query("SELECT count(*) FROM result")).containsExactly("2");
        assertThat(query("SELECT value FROM results WHERE statistic = 'took' ORDER BY run"))
                .containsExactly("1.5", "2.5");
    }

    @Test
    void twoRunsThatShareTheirFetchingEachLoadWhole() {
        Run before = run("before", table(0, 5000, shader -> shader % 9 == 0 ? 1 : 0));
        Run after = run("after", table(10, 5010, shader -> shader % 7 == 0 ? 2 : 0));
        Run other = run("other", Runs.awkward());
        List.of(run("oldest", table(5000)), before, after, other).forEach(this::add);

        try (Store store = Store.open(file, CATALOGUE)) {
            for (List<Run> pair : List.of(List.of(before, after), List.of(after, before), List.of(after, other))) {
                var shared = new SharedResults();
                for (Run run : pair) {
                    assertThat(csv(store.run(run.info().name(), shared).table()))
                            .isEqualTo(csv(run.table()));
                }
            }
        }
    }

    @Test
    void aSmallRunAmongLargeOnesAndAnEmptyOneLoad() {
        add(run("large", table(500)));
        add(run("small", table(495, 505, shader -> 0)));
        add(run("empty", table(0)));

        assertThat(csv(load("small").table())).isEqualTo(csv(table(495, 505, shader -> 0)));
        assertThat(load("empty").table().size()).isZero();
    }
}
