package shaderstat.stats.store;

import java.sql.SQLException;
import shaderstat.stats.InputException;
import shaderstat.stats.Resources;

/**
 * Recognises our databases and brings them up to date. An empty file is version 0. Version 1 has the tables of {@code
 * runs.sql}, and keeps results in {@linkplain ChunkedRuns chunks}; version 2 keeps them in those of {@code results.sql}.
 */
final class Schema {
    static final int VERSION = 2;
    static final String FOREIGN = "not a shaderstat database; choose another file with --db";

    /** "ShSt". */
    private static final int APPLICATION_ID = 0x53685374;

    private Schema() {}

    /** Returns the version that the database then has. One that cannot be written stays as it is, to be read so. */
    static long bringUpToDate(Database database) {
        long found = database.read(() -> version(database));
        try {
            if (found < VERSION) {
                // Asked again under the lock, since another process may have got here first.
                database.write(() -> migrate(database, version(database)));
            }
            return VERSION;
        } catch (InputException e) {
            if (found > 0 && Database.saysReadOnly(e)) {
                return found;
            }
            throw e;
        }
    }

    private static void migrate(Database database, long version) throws SQLException {
        if (version < 1) {
            database.execute(Resources.text(Schema.class, "runs.sql"));
        }
        if (version < 2) {
            database.execute(Resources.text(Schema.class, "results.sql"));
            ResultColumns.defineView(database);
        }
        if (version == 1) {
            ChunkedRuns.migrate(database);
        }
        database.execute("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + VERSION);
    }

    private static long version(Database database) throws SQLException {
        long application = database.number("PRAGMA application_id");
        long version = database.number("PRAGMA user_version");
        if (application == 0 && version == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0) {
            return 0;
        }
        if (application != APPLICATION_ID || version < 1) {
            throw database.error(FOREIGN);
        }
        if (version > VERSION) {
            throw database.error("written by a newer shaderstat (schema version " + version + "; this one reads up to "
                    + VERSION + "); upgrade shaderstat");
        }
        return version;
    }
}
