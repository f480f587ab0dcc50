package shaderstat.stats.store;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One app's rows of the table {@code shader}, by column. Readers that share one read copies of its lists. */
record AppShaders(String app, int count, ValueList names, ValueList stages, ValueList ids) {
    /** @param where empty for all, which come from the index of names and so in order */
    static List<AppShaders> fetch(Database database, String where, Object... parameters) throws SQLException {
        List<AppShaders> apps = new ArrayList<>();
        String sql = "SELECT app, count(*)" + ValueList.of(List.of("name", "stage"), List.of("id"), List.of())
                + " FROM shader " + where + " GROUP BY app";
        try (PreparedStatement query = database.prepare(sql, parameters);
                ResultSet row = query.executeQuery()) {
            while (row.next()) {
                apps.add(new AppShaders(
                        row.getString(1),
                        row.getInt(2),
                        new ValueList(row, 3),
                        new ValueList(row, 4),
                        new ValueList(row, 5)));
            }
        }
        return apps;
    }
}
