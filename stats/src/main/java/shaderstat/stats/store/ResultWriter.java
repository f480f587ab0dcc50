package shaderstat.stats.store;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.store.ResultColumns.Stored;

/** Stores one run's table: the shaders and results that the database lacks, and which of them the run has. */
final class ResultWriter {
    /** SQLite leaves the pages of a key that arrives in order seven eighths full; every ninth row, added last, fills them. */
    private static final int HELD_BACK = 9;

    private static final int DIGESTS_A_QUERY = 512;

    private final Database database;
    private final long run;
    private final RunTable table;

    // By row.
    private final int[] shaderIds;
    private final long[] resultIds;

    /** The statistics that results hold, by id. */
    private final Map<Long, Column> shared = new TreeMap<>();

    ResultWriter(Database database, long run, RunTable table) {
        this.database = database;
        this.run = run;
        this.table = table;
        shaderIds = new int[table.size()];
        resultIds = new long[table.size()];
    }

    /** @param previous one that has written in this transaction; the two sides of a comparison have most rows in common */
    void write(@Nullable ResultWriter previous) throws SQLException {
        List<Column> columns = table.columns();
        List<Stored> statistics = ResultColumns.add(
                database, run, columns.stream().map(Column::statistic).toList());
        Map<Long, Column> timings = new TreeMap<>();
        for (int i = 0; i < columns.size(); i++) {
            (statistics.get(i).isTiming() ? timings : shared)
                    .put(statistics.get(i).id(), columns.get(i));
        }
        CompletableFuture<Long> checksum = CompletableFuture.supplyAsync(() -> Checksum.of(table, statistics));
        if (previous != null) {
            takeIdsOf(previous);
        }
        findShaders();
        findResults();
        addToRun(timings);
        database.update("UPDATE run SET results_checksum = ? WHERE id = ?", checksum.join(), run);
    }

    private void takeIdsOf(ResultWriter previous) {
        boolean sameStatistics = shared.keySet().equals(previous.shared.keySet());
        Column[] mine = shared.values().toArray(new Column[0]);
        Column[] theirs = previous.shared.values().toArray(new Column[0]);
        int[] rows = table.rowsIn(previous.table);
        for (int row = 0; row < rows.length; row++) {
            int other = rows[row];
            if (other == RunTable.UNMATCHED) {
                continue;
            }
            shaderIds[row] = previous.shaderIds[other];
            boolean same = sameStatistics
                    && table.fingerprint(row) == previous.table.fingerprint(other)
                    && table.status(row) == previous.table.status(other)
                    && table.note(row).equals(previous.table.note(other));
            for (int i = 0; same && i < mine.length; i++) {
                same = mine[i].has(row) == theirs[i].has(other)
                        && Checksum.bits(mine[i], row) == Checksum.bits(theirs[i], other);
            }
            resultIds[row] = same ? previous.resultIds[other] : 0;
        }
    }

    private void findShaders() throws SQLException {
        int last = (int) database.number("SELECT max(id) FROM shader");
        Map<String, Integer> known = Map.of();
        int knownApp = -1;
        try (BulkInsert insert = new BulkInsert(database, "shader", List.of("id", "app", "name", "stage"))) {
            for (int row = 0; row < shaderIds.length; row++) {
                if (shaderIds[row] != 0) {
                    continue;
                }
                if (table.appIndex(row) != knownApp) {
                    knownApp = table.appIndex(row);
                    known = shadersOf(table.app(row));
                }
                String name = table.shader(row);
                shaderIds[row] = known.isEmpty() ? last + 1 : known.getOrDefault(key(name, table.stage(row)), last + 1);
                if (shaderIds[row] > last) {
                    insert.add(++last).add(table.app(row)).add(name).add(table.stage(row));
                }
            }
            insert.flush();
        }
    }

    private Map<String, Integer> shadersOf(String app) throws SQLException {
        Map<String, Integer> ids = new HashMap<>();
        for (AppShaders stored : AppShaders.fetch(database, "WHERE app = ?", app)) {
            for (int id : stored.ids().ids(stored.count())) {
                ids.put(key(stored.names().nextText(), stored.stages().nextWord()), id);
            }
        }
        return ids;
    }

    private static String key(String name, String stage) {
        return stage.length() + ":" + stage + name;
    }

    private static List<String> columns(Map<Long, Column> statistics, String... first) {
        List<String> names = new ArrayList<>(List.of(first));
        statistics.keySet().forEach(id -> names.add("value_" + id));
        return names;
    }

    private void findResults() throws SQLException {
        long last = database.number("SELECT max(id) FROM result");
        long[] statistics = shared.keySet().stream().mapToLong(id -> id).toArray();
        Column[] columns = shared.values().toArray(new Column[0]);
        HashValue128[] digests = new HashValue128[resultIds.length];
        Arrays.parallelSetAll(digests, row -> resultIds[row] == 0 ? digest(statistics, columns, row) : null);
        Map<HashValue128, Long> known = last == 0 ? new HashMap<>() : stored(digests);
        try (BulkInsert insert =
                new BulkInsert(database, "result", columns(shared, "id", "digest", "status", "note", "fingerprint"))) {
            for (int row = 0; row < resultIds.length; row++) {
                if (resultIds[row] != 0) {
                    continue;
                }
                Long id = known.putIfAbsent(digests[row], last + 1);
                resultIds[row] = id != null ? id : ++last;
                if (id == null) {
                    insert.add(last)
                            .add(digests[row].toByteArray())
                            .add(table.status(row).label())
                            .add(table.note(row));
                    insert.add(table.fingerprint(row) == RunTable.NO_FINGERPRINT ? null : table.fingerprint(row));
                    addValues(insert, columns, row);
                }
            }
            insert.flush();
        }
    }

    /** The ids of those results that the database has. They are asked for many at a time, as one blob. */
    private Map<HashValue128, Long> stored(@Nullable HashValue128[] digests) throws SQLException {
        List<HashValue128> wanted =
                Arrays.stream(digests).filter(Objects::nonNull).toList();
        Map<HashValue128, Long> ids = new HashMap<>();
        try (PreparedStatement query = database.prepare("""
                WITH RECURSIVE place(at) AS (SELECT 0 UNION ALL SELECT at + 1 FROM place WHERE 16 * (at + 1) < length(?1))
                SELECT count(*), group_concat(at), group_concat(id)
                FROM place CROSS JOIN result ON digest = substr(?1, 16 * at + 1, 16)""")) {
            for (int from = 0; from < wanted.size(); from += DIGESTS_A_QUERY) {
                List<HashValue128> some = wanted.subList(from, Math.min(from + DIGESTS_A_QUERY, wanted.size()));
                ByteBuffer blob = ByteBuffer.allocate(16 * some.size());
                some.forEach(digest -> blob.put(digest.toByteArray()));
                query.setBytes(1, blob.array());
                try (ResultSet row = query.executeQuery()) {
                    int count = row.next() ? row.getInt(1) : 0;
                    int[] places = new ValueList(row, 2).ids(count);
                    int[] found = new ValueList(row, 3).ids(count);
                    for (int i = 0; i < count; i++) {
                        ids.put(some.get(places[i]), (long) found[i]);
                    }
                }
            }
        }
        return ids;
    }

    private HashValue128 digest(long[] statistics, Column[] columns, int row) {
        HashStream128 digest = Hashing.murmur3_128().hashStream();
        digest.putString(table.status(row).label()).putString(table.note(row)).putLong(table.fingerprint(row));
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].has(row)) {
                digest.putLong(statistics[i]).putLong(Checksum.bits(columns[i], row));
            }
        }
        return digest.get();
    }

    private static void addValues(BulkInsert insert, Column[] columns, int row) throws SQLException {
        for (Column column : columns) {
            insert.add(value(column, row));
        }
    }

    private static @Nullable Number value(Column column, int row) {
        if (!column.has(row)) {
            return null;
        }
        if (column.statistic().isHash()) {
            return column.hash(row);
        }
        double value = column.value(row);
        return value == (long) value ? (Number) (long) value : (Number) value;
    }

    private void addToRun(Map<Long, Column> timings) throws SQLException {
        Column[] columns = timings.values().toArray(new Column[0]);
        long[] byShader = new long[shaderIds.length];
        Arrays.setAll(byShader, row -> (long) shaderIds[row] << Integer.SIZE | row);
        Arrays.sort(byShader);
        try (BulkInsert insert = new BulkInsert(database, "run_result", columns(timings, "run", "shader", "result"))) {
            for (boolean heldBack : List.of(false, true)) {
                for (int i = 0; i < byShader.length; i++) {
                    if ((i % HELD_BACK == 0) == heldBack) {
                        int row = (int) byShader[i];
                        addValues(insert.add(run).add(shaderIds[row]).add(resultIds[row]), columns, row);
                    }
                }
            }
            insert.flush();
        }
    }
}
