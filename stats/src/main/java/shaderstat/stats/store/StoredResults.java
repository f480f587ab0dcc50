package shaderstat.stats.store;

import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.CRC32C;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.TableBuilder;

/**
 * The tables that hold results. A run is a list of parts, a part is a list of one app's chunks, and a chunk is shared
 * by every run that has the same bytes. No run depends on another, so any can be loaded at the same cost, or removed.
 */
final class StoredResults {
    /** A part is read in one piece, and this many chunks stay within the processor's cache. */
    private static final int CHUNKS_A_PART = 256;

    private static final long ODD_MULTIPLIER = 0x9e3779b97f4a7c15L;

    private final Database database;

    StoredResults(Database database) {
        this.database = database;
    }

    void write(long run, RunTable table) throws SQLException {
        List<Column> columns = table.columns();
        for (int i = 0; i < columns.size(); i++) {
            Statistic statistic = columns.get(i).statistic();
            database.update(
                    "INSERT INTO run_statistic VALUES (?, ?, ?, ?)", run, i, statistic.name(), statistic.isHash());
        }
        ChunkEncoder chunks = new ChunkEncoder(table);
        try (ChunkPool pool = new ChunkPool();
                PreparedStatement insert = database.prepare("INSERT INTO run_part VALUES (?, ?, ?, ?)", run)) {
            for (int part = 0; chunks.nextRow() < table.size(); part++) {
                insert.setInt(2, part);
                insert.setString(3, table.app(chunks.nextRow()));
                insert.setString(4, nextPart(table, chunks, pool));
                insert.executeUpdate();
            }
            long checksum = 31 * pool.checksumOfAll
                    + List.of(table.apps(), table.statisticNames()).hashCode();
            database.update("UPDATE run SET results_checksum = ? WHERE id = ?", checksum, run);
        }
    }

    private static String nextPart(RunTable table, ChunkEncoder chunks, ChunkPool pool) throws SQLException {
        StringJoiner ids = new StringJoiner(",", "[", "]");
        int app = table.appIndex(chunks.nextRow());
        int count = 0;
        do {
            ids.add(Long.toString(pool.idOf(chunks.next())));
        } while (++count < CHUNKS_A_PART && chunks.nextRow() < table.size() && table.appIndex(chunks.nextRow()) == app);
        return ids.toString();
    }

    RunTable read(StoredRun run, Catalogue catalogue) throws SQLException {
        long id =
                database.number("SELECT id FROM run WHERE name = ?", run.info().name());
        TableBuilder table = new TableBuilder(run.shaders());
        ChunkDecoder decoder = new ChunkDecoder(table, columns(id, table, catalogue));
        // One piece a part: crossing into the driver for each chunk would cost more than decoding it.
        String parts = """
                SELECT app, (SELECT coalesce(group_concat(chunk.results, ''), '')
                             FROM json_each(run_part.chunks) AS used CROSS JOIN chunk ON chunk.id = used.value)
                FROM run_part WHERE run = ? ORDER BY position""";
        try (PreparedStatement query = database.prepare(parts, id);
                ResultSet part = query.executeQuery()) {
            while (part.next()) {
                decoder.decode(table.app(part.getString(1)), part.getBytes(2));
            }
        } catch (IOException | IndexOutOfBoundsException | NumberFormatException e) {
            throw database.error("run '" + run.info().name() + "' is damaged: its results cannot be decoded");
        }
        if (table.size() != run.shaders()) {
            throw database.error("run '" + run.info().name() + "' is damaged: it has " + table.size() + " of its "
                    + run.shaders() + " shaders");
        }
        return table.build();
    }

    private int[] columns(long run, TableBuilder table, Catalogue catalogue) throws SQLException {
        int[] columns = {};
        try (PreparedStatement query =
                        database.prepare("SELECT name FROM run_statistic WHERE run = ? ORDER BY position", run);
                ResultSet row = query.executeQuery()) {
            while (row.next()) {
                String name = row.getString(1);
                columns = Arrays.copyOf(columns, columns.length + 1);
                columns[columns.length - 1] =
                        table.column(catalogue.statistic(name).shownAs(name));
            }
        }
        return columns;
    }

    void removeUnusedChunks() throws SQLException {
        database.execute(
                "DELETE FROM chunk WHERE id NOT IN (SELECT used.value FROM run_part, json_each(chunks) AS used)");
    }

    /** Finds or adds chunks. The checksum only narrows the search; the bytes decide. */
    private final class ChunkPool implements AutoCloseable {
        private final PreparedStatement find;
        private final PreparedStatement insert;
        private long lastId;
        private long checksumOfAll;

        ChunkPool() throws SQLException {
            lastId = database.number("SELECT max(id) FROM chunk");
            find = database.prepare("SELECT id FROM chunk WHERE checksum = ? AND results = CAST(? AS TEXT)");
            insert = database.prepare("INSERT INTO chunk VALUES (?, ?, CAST(? AS TEXT))");
        }

        long idOf(byte[] chunk) throws SQLException {
            CRC32C checksum = new CRC32C();
            checksum.update(chunk);
            checksumOfAll = checksumOfAll * ODD_MULTIPLIER + checksum.getValue();
            find.setInt(1, (int) checksum.getValue());
            find.setBytes(2, chunk);
            try (ResultSet found = find.executeQuery()) {
                if (found.next()) {
                    return found.getLong(1);
                }
            }
            insert.setLong(1, ++lastId);
            insert.setInt(2, (int) checksum.getValue());
            insert.setBytes(3, chunk);
            insert.executeUpdate();
            return lastId;
        }

        @Override
        public void close() throws SQLException {
            find.close();
            insert.close();
        }
    }
}
