package shaderstat.stats.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;

/** Results as schema 1 keeps them: in chunks, each a JSON array of {@code [shader, stage, 0 or [status, note], value...]}. */
final class ChunkedRuns {
    private static final JsonFactory JSON = new JsonFactory();

    private ChunkedRuns() {}

    /** Moves every run to the tables of schema 2. A damaged one is left without results, and is still called damaged. */
    static void migrate(Database database) throws SQLException {
        for (StoredRun run : new RunRecords(database).all()) {
            RunTable table = read(database, run, null);
            if (table != null) {
                new ResultWriter(database, run.id(), table).write(null);
            }
        }
        database.execute("DROP VIEW stored_row; DROP TABLE run_part; DROP TABLE run_statistic; DROP TABLE chunk");
    }

    /** The run's table, or null if it is damaged. Without a catalogue, no statistic is dropped or joined to another. */
    static @Nullable RunTable read(Database database, StoredRun run, @Nullable Catalogue catalogue)
            throws SQLException {
        TableBuilder table = new TableBuilder(run.shaders());
        List<Integer> columns = new ArrayList<>();
        try (var query = database.prepare(
                        "SELECT name, is_hash FROM run_statistic WHERE run = ? ORDER BY position", run.id());
                var row = query.executeQuery()) {
            while (row.next()) {
                String name = row.getString(1);
                Statistic.Kind kind = row.getBoolean(2) ? Statistic.Kind.CODE_HASH : Statistic.Kind.MEASURE;
                Statistic statistic = catalogue != null
                        ? catalogue.statistic(name)
                        : new Statistic(name, name, Statistic.Direction.LOWER, kind, false, 0);
                columns.add(table.column(statistic.shownAs(name)));
            }
        }
        String chunks = """
                SELECT app, checksum, results
                FROM run_part CROSS JOIN json_each(chunks) AS used CROSS JOIN chunk ON chunk.id = used.value
                WHERE run = ? AND json_valid(chunks) ORDER BY position""";
        try (var query = database.prepare(chunks, run.id());
                var chunk = query.executeQuery()) {
            while (chunk.next()) {
                byte[] json = chunk.getBytes(3);
                CRC32C checksum = new CRC32C();
                checksum.update(json);
                if ((int) checksum.getValue() != chunk.getInt(2)) {
                    return null;
                }
                addRows(table, chunk.getString(1), json, columns);
            }
        } catch (IOException | IndexOutOfBoundsException damaged) {
            return null;
        }
        return table.size() == run.shaders() ? table.build() : null;
    }

    private static void addRows(TableBuilder table, String app, byte[] chunk, List<Integer> columns)
            throws IOException {
        try (JsonParser json = JSON.createParser(chunk)) {
            json.nextToken();
            while (json.nextToken() == JsonToken.START_ARRAY) {
                table.row(app, json.nextTextValue(), json.nextTextValue());
                if (json.nextToken() == JsonToken.START_ARRAY) {
                    table.status(Objects.requireNonNull(Status.withLabel(json.nextTextValue())), json.nextTextValue());
                    json.nextToken();
                }
                for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
                    if (json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
                        table.set(columns.get(i), json.getLongValue());
                    } else if (json.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
                        table.set(columns.get(i), json.getDoubleValue());
                    }
                }
            }
        }
    }
}
