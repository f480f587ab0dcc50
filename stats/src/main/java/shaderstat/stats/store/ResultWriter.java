package shaderstat.stats.store;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.store.ResultColumns.Stored;

/** Stores one run's table: the shaders and results that the database lacks, and which of them the run has. */
final class ResultWriter {
    /** SQLite leaves the pages of a key that arrives in order seven eighths full; every ninth row, added last, fills them. */
    private static final int HELD_BACK = 9;

    private final Database database;
    private final long run;
    private final RunTable table;

    ResultWriter(Database database, long run, RunTable table) {
        this.database = database;
        this.run = run;
        this.table = table;
    }

    void write() throws SQLException {
        List<Column> columns = table.columns();
        List<Stored> statistics = ResultColumns.add(
                database, run, columns.stream().map(Column::statistic).toList());
        Map<Long, Column> shared = new TreeMap<>();
        Map<Long, Column> timings = new TreeMap<>();
        for (int i = 0; i < columns.size(); i++) {
            (statistics.get(i).isTiming() ? timings : shared)
                    .put(statistics.get(i).id(), columns.get(i));
        }
        addToRun(shaderIds(), resultIds(shared), timings);
        database.update("UPDATE run SET results_checksum = ? WHERE id = ?", Checksum.of(table, statistics), run);
    }

    private int[] shaderIds() throws SQLException {
        int[] ids = new int[table.size()];
        int last = (int) database.number("SELECT max(id) FROM shader");
        Map<String, Integer> known = Map.of();
        try (BulkInsert insert = new BulkInsert(database, "shader", List.of("id", "app", "name", "stage"))) {
            for (int row = 0; row < ids.length; row++) {
                if (row == 0 || table.appIndex(row) != table.appIndex(row - 1)) {
                    known = shadersOf(table.app(row));
                }
                ids[row] = known.getOrDefault(key(table.shader(row), table.stage(row)), last + 1);
                if (ids[row] > last) {
                    insert.add(++last)
                            .add(table.app(row))
                            .add(table.shader(row))
                            .add(table.stage(row));
                }
            }
            insert.flush();
        }
        return ids;
    }

    private Map<String, Integer> shadersOf(String app) throws SQLException {
        Map<String, Integer> ids = new HashMap<>();
        String sql = "SELECT count(*)" + ValueList.of(List.of("name", "stage"), List.of("id"), List.of())
                + " FROM shader WHERE app = ?";
        try (PreparedStatement query = database.prepare(sql, app);
                ResultSet row = query.executeQuery()) {
            int count = row.next() ? row.getInt(1) : 0;
            ValueList names = new ValueList(row, 2);
            ValueList stages = new ValueList(row, 3);
            for (int id : new ValueList(row, 4).ids(count)) {
                ids.put(key(names.nextText(), stages.nextWord()), id);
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

    private long[] resultIds(Map<Long, Column> columns) throws SQLException {
        long[] ids = new long[table.size()];
        long last = database.number("SELECT max(id) FROM result");
        Map<HashValue128, Long> met = new HashMap<>();
        HashStream128 digests = Hashing.murmur3_128().hashStream();
        try (PreparedStatement find = database.prepare("SELECT id FROM result WHERE digest = ?");
                BulkInsert insert = new BulkInsert(
                        database, "result", columns(columns, "id", "digest", "status", "note", "fingerprint"))) {
            for (int row = 0; row < ids.length; row++) {
                HashValue128 digest = digest(digests.reset(), columns, row);
                Long known = met.get(digest);
                ids[row] = known != null ? known : Database.number(find, (Object) digest.toByteArray());
                if (ids[row] == 0) {
                    ids[row] = ++last;
                    insert.add(last)
                            .add(digest.toByteArray())
                            .add(table.status(row).label())
                            .add(table.note(row));
                    insert.add(table.fingerprint(row) == RunTable.NO_FINGERPRINT ? null : table.fingerprint(row));
                    addValues(insert, columns, row);
                }
                met.put(digest, ids[row]);
            }
            insert.flush();
        }
        return ids;
    }

    private HashValue128 digest(HashStream128 digest, Map<Long, Column> columns, int row) {
        digest.putString(table.status(row).label()).putString(table.note(row)).putLong(table.fingerprint(row));
        for (Map.Entry<Long, Column> column : columns.entrySet()) {
            if (column.getValue().has(row)) {
                digest.putLong(column.getKey()).putLong(Checksum.bits(column.getValue(), row));
            }
        }
        return digest.get();
    }

    private static void addValues(BulkInsert insert, Map<Long, Column> columns, int row) throws SQLException {
        for (Column column : columns.values()) {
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

    private void addToRun(int[] shaders, long[] results, Map<Long, Column> timings) throws SQLException {
        long[] byShader = new long[shaders.length];
        Arrays.setAll(byShader, row -> (long) shaders[row] << Integer.SIZE | row);
        Arrays.sort(byShader);
        try (BulkInsert insert = new BulkInsert(database, "run_result", columns(timings, "run", "shader", "result"))) {
            for (boolean heldBack : List.of(false, true)) {
                for (int i = 0; i < byShader.length; i++) {
                    if ((i % HELD_BACK == 0) == heldBack) {
                        int row = (int) byShader[i];
                        addValues(insert.add(run).add(shaders[row]).add(results[row]), timings, row);
                    }
                }
            }
            insert.flush();
        }
    }
}
