package shaderstat.stats.store;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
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
        try (PreparedStatement find =
                        database.prepare("SELECT id FROM shader WHERE app = ? AND name = ? AND stage = ?");
                PreparedStatement add = database.prepare("INSERT INTO shader VALUES (NULL, ?, ?, ?) RETURNING id")) {
            for (int row = 0; row < ids.length; row++) {
                Object[] key = {table.app(row), table.shader(row), table.stage(row)};
                long id = Database.number(find, key);
                ids[row] = Math.toIntExact(id != 0 ? id : Database.number(add, key));
            }
        }
        return ids;
    }

    /** The SQL that adds a row with these columns, and then those of the statistics. */
    private static String insertion(String table, List<String> fixed, Map<Long, Column> statistics) {
        List<String> names = new ArrayList<>(fixed);
        statistics.keySet().forEach(id -> names.add("value_" + id));
        return "INSERT INTO " + table + " (" + String.join(", ", names) + ") VALUES (?" + ", ?".repeat(names.size() - 1)
                + ")";
    }

    private long[] resultIds(Map<Long, Column> columns) throws SQLException {
        String insert =
                insertion("result", List.of("digest", "status", "note", "fingerprint"), columns) + " RETURNING id";
        long[] ids = new long[table.size()];
        HashStream128 digests = Hashing.murmur3_128().hashStream();
        try (PreparedStatement find = database.prepare("SELECT id FROM result WHERE digest = ?");
                PreparedStatement add = database.prepare(insert)) {
            for (int row = 0; row < ids.length; row++) {
                byte[] digest = digest(digests.reset(), columns, row);
                long id = Database.number(find, (Object) digest);
                ids[row] = id != 0 ? id : Database.number(add, cells(digest, columns, row));
            }
        }
        return ids;
    }

    private byte[] digest(HashStream128 digest, Map<Long, Column> columns, int row) {
        digest.putString(table.status(row).label()).putString(table.note(row)).putLong(table.fingerprint(row));
        for (Map.Entry<Long, Column> column : columns.entrySet()) {
            if (column.getValue().has(row)) {
                digest.putLong(column.getKey()).putLong(Checksum.bits(column.getValue(), row));
            }
        }
        return digest.get().toByteArray();
    }

    private @Nullable Object[] cells(byte[] digest, Map<Long, Column> columns, int row) {
        @Nullable Object[] cells = new Object[4 + columns.size()];
        int next = 0;
        cells[next++] = digest;
        cells[next++] = table.status(row).label();
        cells[next++] = table.note(row);
        cells[next++] = table.fingerprint(row) == RunTable.NO_FINGERPRINT ? null : table.fingerprint(row);
        for (Column column : columns.values()) {
            cells[next++] = value(column, row);
        }
        return cells;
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
        try (PreparedStatement insert =
                database.prepare(insertion("run_result", List.of("run", "shader", "result"), timings), run)) {
            for (boolean heldBack : List.of(false, true)) {
                for (int i = 0; i < byShader.length; i++) {
                    if ((i % HELD_BACK == 0) == heldBack) {
                        int row = (int) byShader[i];
                        insert.setInt(2, shaders[row]);
                        insert.setLong(3, results[row]);
                        int next = 4;
                        for (Column timing : timings.values()) {
                            insert.setObject(next++, value(timing, row));
                        }
                        insert.executeUpdate();
                    }
                }
            }
        }
    }
}
