package shaderstat.stats.store;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.store.ResultColumns.Stored;

/** Loads one run's table: its shaders with the ids of their results, and then each distinct result once. */
final class ResultReader {
    /** Few enough that what is fetched stays in the processor's cache. */
    private static final int RESULTS_A_QUERY = 2048;

    private final Database database;
    private final StoredRun run;
    private final Catalogue catalogue;
    private final TableBuilder table;
    private final int[] resultIds;
    private final long[] shaderChecksums;
    private final long[] resultChecksums;

    ResultReader(Database database, StoredRun run, Catalogue catalogue) {
        this.database = database;
        this.run = run;
        this.catalogue = catalogue;
        this.table = new TableBuilder(run.shaders());
        this.resultIds = new int[run.shaders()];
        this.shaderChecksums = new long[run.shaders()];
        this.resultChecksums = new long[run.shaders()];
    }

    /** The table, or null if it is not the one that was stored. */
    @Nullable
    RunTable read() throws SQLException {
        List<Stored> statistics = ResultColumns.of(database, run.id());
        List<Stored> shared = new ArrayList<>();
        List<Stored> timings = new ArrayList<>();
        for (Stored statistic : statistics) {
            column(statistic);
            (statistic.isTiming() ? timings : shared).add(statistic);
        }
        long[][] times = new long[timings.size()][run.shaders()];
        if (!readShaders(timings, times)) {
            return null;
        }
        int[] distinct = numberDistinct(resultIds);
        readResults(distinct, shared);
        table.spreadResults(resultIds);
        long[] timeChecksums = new long[run.shaders()];
        for (int i = 0; i < times.length; i++) {
            set(timings.get(i), times[i], 0, times[i].length, timeChecksums);
        }
        long sum = Checksum.ofNames(statistics);
        for (int row = 0; row < resultIds.length; row++) {
            sum += Checksum.ofRow(shaderChecksums[row], timeChecksums[row], resultChecksums[resultIds[row]]);
        }
        return sum == run.checksum() ? table.build() : null;
    }

    private int column(Stored statistic) {
        return table.column(catalogue.statistic(statistic.name()).shownAs(statistic.name()));
    }

    /** Returns whether the run has as many shaders as it should. */
    private boolean readShaders(List<Stored> timings, long[][] times) throws SQLException {
        // Going through the index of names gives the rows in order, unless most of its names are other runs'.
        boolean byName = database.number("SELECT max(id) FROM shader") < 4L * run.shaders();
        String sql = "SELECT app, count(*)" + ValueList.of(List.of("name", "stage", "result"), timings) + " FROM "
                + (byName ? "shader CROSS JOIN run_result" : "run_result CROSS JOIN shader")
                + " ON shader = shader.id WHERE run = ? GROUP BY app";
        try (PreparedStatement query = database.prepare(sql, run.id());
                ResultSet app = query.executeQuery()) {
            while (app.next()) {
                int first = table.size();
                int end = first + app.getInt(2);
                if (end > run.shaders()) {
                    return false;
                }
                addShaders(app.getString(1), new ValueList(app, 3), new ValueList(app, 4), new ValueList(app, 5), end);
                for (int i = 0; i < times.length; i++) {
                    new ValueList(app, 6 + i).readBits(false, times[i], first, end);
                }
            }
        }
        return table.size() == run.shaders();
    }

    private void addShaders(String app, ValueList names, ValueList stages, ValueList results, int end) {
        int appNumber = table.app(app);
        for (int row = table.size(); row < end; row++) {
            String stage = stages.nextText();
            names.next();
            table.row(appNumber, names.bytes, names.from, names.to, table.stage(stage));
            shaderChecksums[row] = Checksum.ofShader(app, names.bytes, names.from, names.to, stage);
            resultIds[row] = (int) results.nextBits(true) & Integer.MAX_VALUE;
        }
    }

    /** Returns the distinct ids in order, and changes each id to its place among them. */
    private static int[] numberDistinct(int[] ids) {
        int largest = 0;
        for (int id : ids) {
            largest = Math.max(largest, id);
        }
        long[] present = new long[largest / Long.SIZE + 1];
        for (int id : ids) {
            present[id / Long.SIZE] |= 1L << id;
        }
        int[] before = new int[present.length + 1];
        for (int word = 0; word < present.length; word++) {
            before[word + 1] = before[word] + Long.bitCount(present[word]);
        }
        int[] distinct = new int[before[present.length]];
        for (int i = 0; i < ids.length; i++) {
            int id = ids[i];
            ids[i] = before[id / Long.SIZE] + Long.bitCount(present[id / Long.SIZE] & ((1L << id) - 1));
            distinct[ids[i]] = id;
        }
        return distinct;
    }

    /** Puts these results in the table's first rows. */
    private void readResults(int[] ids, List<Stored> statistics) throws SQLException {
        String sql = "SELECT count(*)" + ValueList.of(List.of("status", "note", "fingerprint"), statistics)
                + " FROM json_each(?) AS wanted CROSS JOIN result ON result.id = wanted.value";
        long[] bits = new long[RESULTS_A_QUERY];
        try (PreparedStatement query = database.prepare(sql)) {
            for (int first = 0; first < ids.length; first += RESULTS_A_QUERY) {
                int end = Math.min(first + RESULTS_A_QUERY, ids.length);
                query.setString(1, Arrays.toString(Arrays.copyOfRange(ids, first, end)));
                try (ResultSet row = query.executeQuery()) {
                    int count = row.next() ? row.getInt(1) : 0;
                    setOutcomes(new ValueList(row, 2), new ValueList(row, 3), new ValueList(row, 4), first, count);
                    for (int i = 0; i < statistics.size(); i++) {
                        new ValueList(row, 5 + i).readBits(statistics.get(i).isHash(), bits, 0, count);
                        set(statistics.get(i), bits, first, count, resultChecksums);
                    }
                }
            }
        }
    }

    private void setOutcomes(ValueList statuses, ValueList notes, ValueList fingerprints, int first, int count) {
        for (int row = first; row < first + count; row++) {
            String label = statuses.nextText();
            String note = notes.nextText();
            long fingerprint = fingerprints.nextBits(true);
            fingerprint = fingerprint == ValueList.NONE ? RunTable.NO_FINGERPRINT : fingerprint;
            table.setOutcomeAt(row, Status.withLabel(label), note, fingerprint);
            resultChecksums[row] = Checksum.ofOutcome(label, note, fingerprint);
        }
    }

    private void set(Stored statistic, long[] bits, int first, int count, long[] checksums) {
        int column = column(statistic);
        boolean hash = statistic.isHash();
        for (int i = 0; i < count; i++) {
            checksums[first + i] = Checksum.add(checksums[first + i], bits[i]);
            if (!hash) {
                table.setAt(first + i, column, Double.longBitsToDouble(bits[i]));
            } else if (bits[i] != ValueList.NONE) {
                table.setHashAt(first + i, column, bits[i]);
            }
        }
    }
}
