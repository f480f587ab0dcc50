package shaderstat.stats.store;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds rows to a table many to a statement, since the driver takes longer to run one than SQLite takes to add a row. */
final class BulkInsert implements AutoCloseable {
    private static final int CELLS_A_STATEMENT = 2048;

    private final Database database;
    private final String table;
    private final List<String> columns;
    private final List<@Nullable Object> cells = new ArrayList<>();
    private @Nullable PreparedStatement full;

    BulkInsert(Database database, String table, List<String> columns) {
        this.database = database;
        this.table = table;
        this.columns = columns;
    }

    /** The next cell; a row ends with its last column. */
    BulkInsert add(@Nullable Object cell) throws SQLException {
        cells.add(cell);
        if (cells.size() >= CELLS_A_STATEMENT && cells.size() % columns.size() == 0) {
            full = full == null ? statement() : full;
            run(full);
        }
        return this;
    }

    /** Call it after the last row. */
    void flush() throws SQLException {
        if (!cells.isEmpty()) {
            try (PreparedStatement rest = statement()) {
                run(rest);
            }
        }
    }

    private PreparedStatement statement() throws SQLException {
        String row = "(?" + ", ?".repeat(columns.size() - 1) + ")";
        return database.prepare("INSERT INTO " + table + " (" + String.join(", ", columns) + ") VALUES "
                + String.join(", ", Collections.nCopies(cells.size() / columns.size(), row)));
    }

    private void run(PreparedStatement statement) throws SQLException {
        Database.bind(statement, cells.toArray()).executeUpdate();
        cells.clear();
    }

    @Override
    public void close() throws SQLException {
        if (full != null) {
            full.close();
        }
    }
}
