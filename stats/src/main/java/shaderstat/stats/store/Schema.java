package shaderstat.stats.store;

import java.sql.SQLException;
import shaderstat.stats.Resources;

/**
 * Recognises our databases and brings them up to date. The resource {@code schema-N.sql} takes a database from
 * version N - 1 to N, and an empty file is version 0, so creating one and migrating one are the same path.
 */
final class Schema {
    static final int VERSION = 1;
    static final String FOREIGN = "not a shaderstat database; choose another file with --db";

    /** "ShSt". */
    private static final int APPLICATION_ID = 0x53685374;

    private Schema() {}

    static void bringUpToDate(Database database) {
        if (database.read(() -> version(database)) == VERSION) {
            return;
        }
        database.write(() -> {
            // Asked again under the lock, since another process may have got here first.
            for (long step = version(database) + 1; step <= VERSION; step++) {
                database.execute(Resources.text(Schema.class, "schema-" + step + ".sql"));
            }
            database.execute("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + VERSION);
        });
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
