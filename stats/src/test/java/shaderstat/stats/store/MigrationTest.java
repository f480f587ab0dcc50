package shaderstat.stats.store;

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
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shaderstat.stats.Resources;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.history.ShardMerge;

class MigrationTest {
    private static final String NIGHTLY = """
            app,shader,stage,status,Instrs,Cycles,Hash,note
            post,blur.frag,fs,ok,120,1.5,0x00000000000000ff,
            post,trace.rgen,rgen,unsupported,,,,no ray tracing
            """;

    /** Adds the run "wide" to the sample of version 1: the sample's two shaders in each of 10,000 apps. */
    private static final String WIDE_RUN = """
            CREATE TEMP TABLE copy AS SELECT * FROM run;
            UPDATE copy SET id = 2, name = 'wide', shaders = 20000, ok = 10000;
            INSERT INTO run SELECT * FROM copy;
            INSERT INTO run_statistic SELECT 2, position, name, is_hash FROM run_statistic;
            WITH RECURSIVE apps(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM apps WHERE n < 10000)
            INSERT INTO run_part SELECT 2, n, 'app' || n, chunks FROM apps, run_part""";

    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("runs.db");
    }

    private void writeSample(int version, String more) {
        try (var database = new Database(file, true)) {
            database.write(() -> database.execute(Resources.text(getClass(), "version-" + version + ".sql") + more));
        }
    }

    private Run load(String name) {
        try (Store store = Store.open(file, CATALOGUE)) {
            return store.run(name);
        }
    }

    private long number(String sql) {
        try (var database = new Database(file, false)) {
            return database.read(() -> database.number(sql));
        }
    }

    static IntStream versions() {
        return IntStream.rangeClosed(1, Schema.VERSION);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void aDatabaseOfEveryVersionOpens(int version) {
        writeSample(version, "");

        Run run = load("nightly");

        assertThat(run.info().origin()).isEqualTo(new RunInfo.Origin("1b8fd96", "main", List.of("scheduled")));
        assertThat(csv(run.table())).isEqualTo(NIGHTLY);
        try (Store store = Store.open(file, CATALOGUE)) {
            store.add(run("next", table(20)), false);
        }
        assertThat(number("PRAGMA user_version")).isEqualTo(Schema.VERSION);
        assertThat(number("SELECT value FROM results WHERE run = 'nightly' AND statistic = 'Instrs'"))
                .isEqualTo(120);
        assertThat(number("SELECT integrity_check = 'ok' FROM pragma_integrity_check"))
                .isOne();
    }

    @Test
    void aReadOnlyFileIsReadAsItIs() throws Exception {
        writeSample(1, "");
        byte[] before = Files.readAllBytes(file);
        // File permissions do not bind the superuser, who may be running this.
        var database = new Database(file, false);
        database.execute("PRAGMA query_only = ON");

        try (Store store = new Store(database, CATALOGUE)) {
            assertThat(csv(store.run("nightly").table())).isEqualTo(NIGHTLY);
            assertThatThrownBy(() -> store.add(run("next", table(1)), false)).hasMessageContaining("read-only");
        }
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aFullDiskInTheMiddleLeavesTheOldFile() throws Exception {
        writeSample(1, WIDE_RUN);
        byte[] before = Files.readAllBytes(file);
        var database = new Database(file, false);
        // Room for the new tables and the first run, but not for the second.
        database.number("PRAGMA max_page_count = " + (database.number("PRAGMA page_count") + 30));

        assertThatThrownBy(() -> new Store(database, CATALOGUE)).hasMessageContaining("the disk is full");

        assertThat(file).hasBinaryContent(before);
        assertThat(load("wide").table().size()).isEqualTo(20_000);
    }

    /** Migrates with so small a cache that the file is written to long before the commit. */
    public static void main(String[] arguments) throws Exception {
        var database = new Database(Path.of(arguments[0]), false);
        database.execute("PRAGMA cache_size = 1");
        new Store(database, CATALOGUE).close();
    }

    @Test
    @Timeout(60)
    void aKillInTheMiddleLeavesTheOldFile() throws IOException, InterruptedException {
        writeSample(1, WIDE_RUN);
        byte[] before = Files.readAllBytes(file);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        file.toString())
                .start();
        while (child.isAlive() && Files.size(file) < before.length + 200_000) {
            Thread.sleep(1);
        }
        child.destroyForcibly().waitFor();

        assertThat(Files.size(file)).isGreaterThan(before.length);
        assertThat(number("PRAGMA user_version")).isOne();
        assertThat(file).hasBinaryContent(before);
        assertThat(csv(load("nightly").table())).isEqualTo(NIGHTLY);
        assertThat(load("wide").table().size()).isEqualTo(20_000);
    }

    @Test
    void aDamagedRunStaysDamagedAndTheOthersOpen() {
        writeSample(1, WIDE_RUN + """
                ;
                INSERT INTO chunk SELECT id + 10, checksum, replace(results, '120', '121') FROM chunk;
                UPDATE run_part SET chunks = (SELECT json_group_array(id) FROM chunk WHERE id > 10) WHERE app = 'app7'""");

        assertThatThrownBy(() -> load("wide")).hasMessageContaining("damaged");
        assertThat(csv(load("nightly").table())).isEqualTo(NIGHTLY);
    }

    @Test
    void shardsOfEitherVersionMerge() {
        writeSample(1, "UPDATE run SET shard_count = 2");
        Path old = file;
        file = old.resolveSibling("copy.db");
        writeSample(1, "");
        RunInfo whole = load("nightly").info();
        var second = new RunInfo(
                "nightly", Instant.EPOCH, whole.compiler(), whole.corpus(), whole.origin(), new RunInfo.Shard(2, 2));
        Path recent = old.resolveSibling("recent.db");
        try (Store store = Store.create(recent, CATALOGUE)) {
            store.add(new Run(second, table(3)), false);
        }

        List<Run> merged = ShardMerge.merge(List.of(recent, old), null, CATALOGUE);

        assertThat(merged)
                .singleElement()
                .satisfies(run -> assertThat(run.table().apps()).containsExactly("app0", "app1", "app2", "post"));
    }
}
