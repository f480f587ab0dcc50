package shaderstat.stats.store;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;

/** The tables that say what each run was. */
final class RunRecords {
    private static final String LABEL = "label";
    private static final String PATH = "path";
    private static final String INCLUDE = "include";
    private static final String EXCLUDE = "exclude";
    private static final String ENVIRONMENT = "environment";
    private static final String SETTING = "setting";
    private static final String COMMIT_TIME = "commit-time";

    private final Database database;

    /** An element of one of a run's lists or maps. In a list its name is empty. */
    private record Property(String kind, String name, String value) {}

    RunRecords(Database database) {
        this.database = database;
    }

    long insert(Run run) throws SQLException {
        RunInfo info = run.info();
        database.update(
                "INSERT INTO run VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?)",
                info.name(),
                info.time().toEpochMilli(),
                info.backend(),
                info.gpu(),
                info.compiler().revision(),
                info.compiler().build(),
                info.origin().commit(),
                info.origin().branch(),
                info.corpus().fingerprint(),
                info.shard().index(),
                info.shard().count(),
                run.table().size(),
                run.table().count(Status.OK),
                info.compiler().gpuModel(),
                info.compiler().revisionText());
        long id = database.number("SELECT last_insert_rowid()");
        int position = 0;
        for (Property property : properties(info)) {
            database.update(
                    "INSERT INTO run_property VALUES (?, ?, ?, ?, ?)",
                    id,
                    position++,
                    property.kind(),
                    property.name(),
                    property.value());
        }
        return id;
    }

    private static List<Property> properties(RunInfo info) {
        List<Property> properties = new ArrayList<>();
        addList(properties, LABEL, info.origin().labels());
        addList(properties, PATH, info.corpus().paths());
        addList(properties, INCLUDE, info.corpus().includes());
        addList(properties, EXCLUDE, info.corpus().excludes());
        addMap(properties, ENVIRONMENT, info.compiler().environment());
        addMap(properties, SETTING, info.compiler().settings());
        Instant commitTime = info.origin().commitTime();
        if (commitTime != null) {
            properties.add(new Property(COMMIT_TIME, "", Long.toString(commitTime.toEpochMilli())));
        }
        return properties;
    }

    private static void addList(List<Property> properties, String kind, List<String> values) {
        for (String value : values) {
            properties.add(new Property(kind, "", value));
        }
    }

    private static void addMap(List<Property> properties, String kind, Map<String, String> values) {
        for (Map.Entry<String, String> entry : values.entrySet()) {
            properties.add(new Property(kind, entry.getKey(), entry.getValue()));
        }
    }

    List<StoredRun> all() throws SQLException {
        return select("SELECT * FROM run ORDER BY time_ms, id");
    }

    List<StoredRun> named(String name) throws SQLException {
        return select("SELECT * FROM run WHERE name = ?", name);
    }

    private List<StoredRun> select(String sql, Object... parameters) throws SQLException {
        List<StoredRun> runs = new ArrayList<>();
        try (PreparedStatement query = database.prepare(sql, parameters);
                PreparedStatement properties =
                        database.prepare("SELECT kind, name, value FROM run_property WHERE run = ? ORDER BY position");
                ResultSet row = query.executeQuery()) {
            while (row.next()) {
                properties.setLong(1, row.getLong("id"));
                runs.add(new StoredRun(
                        row.getLong("id"),
                        info(row, read(properties)),
                        row.getInt("shaders"),
                        row.getInt("ok"),
                        row.getLong("results_checksum")));
            }
        }
        return runs;
    }

    private static List<Property> read(PreparedStatement query) throws SQLException {
        List<Property> properties = new ArrayList<>();
        try (ResultSet row = query.executeQuery()) {
            while (row.next()) {
                properties.add(new Property(row.getString(1), row.getString(2), row.getString(3)));
            }
        }
        return properties;
    }

    private static RunInfo info(ResultSet row, List<Property> properties) throws SQLException {
        List<String> commitTime = list(properties, COMMIT_TIME);
        return new RunInfo(
                row.getString("name"),
                Instant.ofEpochMilli(row.getLong("time_ms")),
                new RunInfo.Compiler(
                        row.getString("backend"),
                        row.getString("gpu"),
                        row.getString("gpu_model"),
                        row.getString("revision"),
                        row.getString("revision_text"),
                        row.getString("build"),
                        map(properties, ENVIRONMENT),
                        map(properties, SETTING)),
                new RunInfo.Corpus(
                        list(properties, PATH),
                        list(properties, INCLUDE),
                        list(properties, EXCLUDE),
                        row.getString("corpus_fingerprint")),
                new RunInfo.Origin(
                        row.getString("commit_id"),
                        row.getString("branch"),
                        list(properties, LABEL),
                        commitTime.isEmpty() ? null : Instant.ofEpochMilli(Long.parseLong(commitTime.get(0)))),
                new RunInfo.Shard(row.getInt("shard_index"), row.getInt("shard_count")));
    }

    private static List<String> list(List<Property> properties, String kind) {
        List<String> values = new ArrayList<>();
        for (Property property : properties) {
            if (property.kind().equals(kind)) {
                values.add(property.value());
            }
        }
        return values;
    }

    private static Map<String, String> map(List<Property> properties, String kind) {
        Map<String, String> values = new HashMap<>();
        for (Property property : properties) {
            if (property.kind().equals(kind)) {
                values.put(property.name(), property.value());
            }
        }
        return values;
    }
}
