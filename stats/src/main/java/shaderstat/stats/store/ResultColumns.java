package shaderstat.stats.store;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.Statistic;

/** The stored statistics. Each is a column of {@code result} or {@code run_result}, and a case of the view {@code results}. */
final class ResultColumns {
    /** The {@code sqlite3} shell opens no table of more than 2,000 columns. */
    private static final int MAX_STATISTICS = 1990;

    private static final String HASH = "hash";
    private static final String TIMING = "timing";

    record Stored(long id, String name, String kind) {
        boolean isHash() {
            return kind.equals(HASH);
        }

        boolean isTiming() {
            return kind.equals(TIMING);
        }

        /** The name of its column. */
        String value() {
            return "value_" + id;
        }
    }

    private ResultColumns() {}

    /** A run's statistics, in its order. */
    static List<Stored> of(Database database, long run) throws SQLException {
        return select(database, "JOIN run_column ON statistic = id WHERE run = " + run + " ORDER BY position");
    }

    /** Gives a run these statistics, and the database those of them that are new to it. */
    static List<Stored> add(Database database, long run, List<Statistic> statistics) throws SQLException {
        long known = database.number("SELECT max(id) FROM statistic");
        for (int position = 0; position < statistics.size(); position++) {
            Statistic statistic = statistics.get(position);
            String kind = statistic.isHash() ? HASH : statistic.kind() == Statistic.Kind.TIMING ? TIMING : "number";
            database.update("INSERT OR IGNORE INTO statistic VALUES (NULL, ?, ?)", statistic.name(), kind);
            database.update(
                    "INSERT INTO run_column SELECT ?, name, ?, id FROM statistic WHERE name = ? AND kind = ?",
                    run,
                    position,
                    statistic.name(),
                    kind);
        }
        List<Stored> added = select(database, "WHERE id > " + known);
        if (known + added.size() > MAX_STATISTICS) {
            throw database.error("its runs would have more than " + MAX_STATISTICS + " statistics, which is the limit");
        }
        for (Stored statistic : added) {
            String table = statistic.isTiming() ? "run_result" : "result";
            database.execute("ALTER TABLE " + table + " ADD COLUMN " + statistic.value());
        }
        if (!added.isEmpty()) {
            defineView(database);
        }
        return of(database, run);
    }

    static void defineView(Database database) throws SQLException {
        database.execute("""
                DROP VIEW IF EXISTS results;
                CREATE VIEW results AS
                SELECT run.name AS run, shader.app AS app, shader.name AS shader, shader.stage AS stage,
                    run_column.name AS statistic, %s AS value
                FROM run
                JOIN run_column ON run_column.run = run.id
                JOIN run_result ON run_result.run = run.id
                JOIN shader ON shader.id = run_result.shader
                JOIN result ON result.id = run_result.result
                WHERE value IS NOT NULL""".formatted(choice(select(database, "ORDER BY id"))));
    }

    /** Chooses by halves, since a CASE would try every statistic before the last for each row. */
    private static String choice(List<Stored> statistics) {
        if (statistics.size() > 1) {
            int half = statistics.size() / 2;
            return "iif(run_column.statistic < " + statistics.get(half).id() + ", "
                    + choice(statistics.subList(0, half)) + ", " + choice(statistics.subList(half, statistics.size()))
                    + ")";
        }
        if (statistics.isEmpty()) {
            return "NULL";
        }
        String value = statistics.get(0).value();
        return statistics.get(0).isHash()
                ? "iif(" + value + " IS NULL, NULL, printf('0x%016x', " + value + "))"
                : value;
    }

    private static List<Stored> select(Database database, String which) throws SQLException {
        List<Stored> statistics = new ArrayList<>();
        try (var query = database.prepare("SELECT id, statistic.name, kind FROM statistic " + which);
                var row = query.executeQuery()) {
            while (row.next()) {
                statistics.add(new Stored(row.getLong(1), row.getString(2), row.getString(3)));
            }
        }
        return statistics;
    }
}
