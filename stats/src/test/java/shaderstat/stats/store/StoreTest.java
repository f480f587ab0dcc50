package shaderstat.stats.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.stats.Runs.CATALOGUE;
import static shaderstat.stats.Runs.csv;
import static shaderstat.stats.Runs.run;
import static shaderstat.stats.Runs.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Runs;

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
                new RunInfo.Origin("abc", "main", List.of("z", "y")),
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
    void aNightThatChangesOnePercentCostsUnder22BytesAShader() throws IOException {
        int shaders = 20_000;
        add(run("first", table(shaders)));
        long first = Files.size(file);
        Run edited = run("edited", table(0, shaders, shader -> shader % 100 == 0 ? 1 : 0));
        add(edited);
        long second = Files.size(file);
        add(run("replaced", table(shaders / 100, shaders + shaders / 100, shader -> 0)));

        // 3 MB for 134,572 shaders.
        assertThat(second - first).isLessThan(22L * shaders);
        assertThat(Files.size(file) - second).isLessThan(22L * shaders);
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

    @Test
    void lostResultsAreNeverPassedOffAsASmallerRun() throws IOException {
        add(run("a", table(100)));
        execute("DELETE FROM chunk WHERE id = 2");

        assertRefusedUntouched(() -> load("a"), "damaged");
    }

    @Test
    void aDatabaseOfEveryVersionOpens() throws IOException {
        for (int version = 1; version <= Schema.VERSION; version++) {
            Files.deleteIfExists(file);
            try (var sql = StoreTest.class.getResourceAsStream("version-" + version + ".sql")) {
                execute(new String(sql.readAllBytes(), UTF_8));
            }

            Run run = load("nightly");

            assertThat(run.info().origin()).isEqualTo(new RunInfo.Origin("1b8fd96", "main", List.of("scheduled")));
            assertThat(csv(run.table())).isEqualTo("""
                            app,shader,stage,status,Instrs,Cycles,Hash,note
                            post,blur.frag,fs,ok,120,1.5,0x00000000000000ff,
                            post,trace.rgen,rgen,unsupported,,,,no ray tracing
                            """);
            add(run("next", table(20)));
            assertThat(query("PRAGMA integrity_check")).containsExactly("ok");
        }
    }
}
