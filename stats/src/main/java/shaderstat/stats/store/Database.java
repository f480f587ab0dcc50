package shaderstat.stats.store;

import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;
import shaderstat.stats.InputException;

/**
 * A connection with transactions, and with SQLite's failures put in the user's terms.
 *
 * <p>It keeps the rollback journal, so that a database at rest is one file which CI can cache and which can be read
 * from a read-only folder.
 */
final class Database implements AutoCloseable {
    static final String READ_ONLY = "cannot write to it: the file or its folder is read-only";

    /** Long enough to wait out another process's compaction of a year's history. */
    private static final int BUSY_TIMEOUT_MS = 10 * 60 * 1000;
    /** Larger pages than the usual make shallower trees, and so quicker searches. */
    private static final int PAGE_SIZE = 8192;

    /** Holds the indexes that a large run is looked up in. */
    private static final int CACHE_KIB = 32 * 1024;

    private final Path file;
    private final Connection connection;

    interface Work<T> {
        T run() throws SQLException;
    }

    interface Update {
        void run() throws SQLException;
    }

    Database(Path file, boolean create) {
        this.file = file;
        // SQLite takes a file of one byte for an empty database, and would write over it.
        if (file.toFile().length() == 1) {
            throw error(Schema.FOREIGN);
        }
        NativeLibrary.prepare();
        // Even a reader opens for writing where it may, since it has to roll back what a killed writer left.
        SQLiteConfig config = new SQLiteConfig();
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        config.setBusyTimeout(BUSY_TIMEOUT_MS);
        config.setPageSize(PAGE_SIZE);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        config.setCacheSize(-CACHE_KIB);
        // As a URI, because the driver would take a '?' in a plain path for the start of its options.
        String uri = sqliteUri(file.toAbsolutePath().toUri());
        try {
            connection = new JDBC4Connection("jdbc:sqlite:" + uri, uri, config.toProperties());
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** SQLite takes no server in a URI's authority, so that of a Windows UNC path goes at the start of its path. */
    static String sqliteUri(URI file) {
        String server = file.getRawAuthority() == null ? "" : "//" + file.getRawAuthority();
        return "file://" + server + file.getRawPath();
    }

    /** Has the driver and its native library loaded, by opening a database in memory. */
    static void loadDriver() throws SQLException {
        NativeLibrary.prepare();
        new JDBC4Connection("jdbc:sqlite::memory:", ":memory:", new SQLiteConfig().toProperties()).close();
    }

    Path file() {
        return file;
    }

    /** Runs queries on one state of the database. */
    <T> T read(Work<T> work) {
        try {
            execute("BEGIN");
            try {
                return work.run();
            } finally {
                rollBack();
            }
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Makes a change whole or not at all. The lock is taken first, so that writers queue and cannot deadlock. */
    void write(Update change) {
        try {
            execute("BEGIN IMMEDIATE");
            try {
                change.run();
                execute("COMMIT");
            } catch (SQLException | RuntimeException e) {
                rollBack();
                throw e;
            }
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    void vacuum() {
        try {
            execute("VACUUM");
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    private void rollBack() {
        try {
            execute("ROLLBACK");
        } catch (SQLException ignored) {
            // After a full disk or an I/O error SQLite has already rolled back, and that error is the one to report.
        }
    }

    /** Runs one statement or several. */
    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    void update(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.executeUpdate();
        }
    }

    /** The query's one number, or 0 if it has no row. */
    long number(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement query = prepare(sql, parameters);
                ResultSet row = query.executeQuery()) {
            return row.next() ? row.getLong(1) : 0;
        }
    }

    PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        return bind(connection.prepareStatement(sql), parameters);
    }

    static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    static boolean saysReadOnly(InputException failure) {
        return failure.getCause() instanceof SQLException cause && code(cause) == SQLiteErrorCode.SQLITE_READONLY;
    }

    private static SQLiteErrorCode code(SQLException e) {
        return SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff);
    }

    InputException error(String cause) {
        return new InputException(file + ": " + cause);
    }

    private InputException explain(SQLException e) {
        String cause =
                switch (code(e)) {
                    case SQLITE_NOTADB -> Schema.FOREIGN;
                    case SQLITE_FULL -> "the disk is full";
                    case SQLITE_IOERR -> "cannot read or write it; is the disk full? " + e.getMessage();
                    case SQLITE_READONLY -> READ_ONLY;
                    case SQLITE_CANTOPEN -> "cannot open it; check the permissions of the file and its folder";
                    case SQLITE_BUSY -> "another process has kept it locked for ten minutes";
                    case SQLITE_CORRUPT -> "the database is damaged";
                    default -> String.valueOf(e.getMessage());
                };
        return new InputException(file + ": " + cause, e);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw explain(e);
        }
    }
}
