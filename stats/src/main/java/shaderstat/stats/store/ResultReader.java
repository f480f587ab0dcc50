package shaderstat.stats.store;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.store.ResultColumns.Stored;

/**
 * Loads one run's table: which result each shader has, the shaders' names, and each distinct result once. They are
 * joined here, in half the time that SQLite takes.
 */
final class ResultReader {
    /** Results are fetched by blocks of 2,048 ids, few enough to stay in the processor's cache. */
    private static final int BLOCK_BITS = 11;

    private final Database database;
    private final StoredRun run;
    private final Catalogue catalogue;
    private final @Nullable SharedResults partner;
    private final TableBuilder table;
    /** By row, the place of its shader among the run's. */
    private final int[] shaderPlaces;

    private final long[] shaderChecksums;
    private final long[] resultChecksums;

    ResultReader(Database database, StoredRun run, Catalogue catalogue, @Nullable SharedResults partner) {
        this.database = database;
        this.run = run;
        this.catalogue = catalogue;
        this.partner = partner;
        this.table = new TableBuilder(run.shaders());
        this.shaderPlaces = new int[run.shaders()];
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
        String sql = "SELECT count(*)" + ValueList.of(List.of(), List.of("shader", "result"), timings)
                + " FROM run_result WHERE run = ?";
        try (PreparedStatement query = database.prepare(sql, run.id());
                ResultSet members = query.executeQuery()) {
            if (!members.next()
                    || members.getInt(1) != run.shaders()
                    || !readShaders(IdSet.of(new ValueList(members, 2).ids(run.shaders())))) {
                return null;
            }
            int[] resultIds = new ValueList(members, 3).ids(run.shaders());
            IdSet results = IdSet.of(resultIds);
            readResults(results, shared);
            int[] sources = new int[run.shaders()];
            for (int row = 0; row < sources.length; row++) {
                sources[row] = results.place(resultIds[shaderPlaces[row]]);
            }
            table.spreadResults(sources);
            long[] timeChecksums = new long[run.shaders()];
            for (int i = 0; i < timings.size(); i++) {
                setTimings(timings.get(i), new ValueList(members, 4 + i), timeChecksums);
            }
            long sum = Checksum.ofNames(statistics);
            for (int row = 0; row < sources.length; row++) {
                sum += Checksum.ofRow(shaderChecksums[row], timeChecksums[row], resultChecksums[sources[row]]);
            }
            return sum == run.checksum() ? table.build() : null;
        }
    }

    private int column(Stored statistic) {
        return table.column(catalogue.statistic(statistic.name()).shownAs(statistic.name()));
    }

    /** Adds a row for each, and returns whether all were found. */
    private boolean readShaders(IdSet shaders) throws SQLException {
        for (AppShaders app : storedShaders()) {
            addShaders(
                    app.app(),
                    app.ids().copy().ids(app.count()),
                    app.names().copy(),
                    app.stages().copy(),
                    shaders);
        }
        return table.size() == run.shaders();
    }

    /** The run's shaders, and perhaps others. */
    private List<AppShaders> storedShaders() throws SQLException {
        long stored = database.number("SELECT max(id) FROM shader");
        // Going through the whole index of names is quickest, unless most are other runs'.
        if (stored > 4L * run.shaders()) {
            return AppShaders.fetch(
                    database, "WHERE id IN (SELECT shader FROM run_result WHERE run = " + run.id() + ")");
        }
        return partner == null ? AppShaders.fetch(database, "") : partner.shaders(database);
    }

    private void addShaders(String app, int[] ids, ValueList names, ValueList stages, IdSet wanted) {
        int appNumber = IdSet.ABSENT;
        for (int id : ids) {
            names.next();
            String stage = stages.nextWord();
            int place = wanted.place(id);
            if (place != IdSet.ABSENT) {
                appNumber = appNumber == IdSet.ABSENT ? table.app(app) : appNumber;
                shaderPlaces[table.size()] = place;
                shaderChecksums[table.size()] = Checksum.ofShader(app, names.bytes, names.from, names.to, stage);
                table.row(appNumber, names.bytes, names.from, names.to, table.stage(stage));
            }
        }
    }

    /** Puts each result in the row that is its place in the set. */
    private void readResults(IdSet results, List<Stored> statistics) throws SQLException {
        List<int[]> blocks = new ArrayList<>();
        int first = 0;
        for (int end = 1; end <= results.ids.length; end++) {
            if (end == results.ids.length || results.ids[end] >> BLOCK_BITS != results.ids[first] >> BLOCK_BITS) {
                blocks.add(Arrays.copyOfRange(results.ids, first, end));
                first = end;
            }
        }
        if (partner != null && partner.startsFromTheEnd()) {
            Collections.reverse(blocks);
        }
        try (PreparedStatement query = ResultBatch.query(database, statistics)) {
            for (int[] ids : blocks) {
                ResultBatch taken = partner == null ? null : partner.take(ids[0] >> BLOCK_BITS, statistics);
                ResultBatch own = ResultBatch.fetch(query, statistics, taken == null ? ids : without(ids, taken.ids));
                if (taken != null) {
                    set(taken, statistics, results);
                } else if (partner != null) {
                    partner.offer(ids[0] >> BLOCK_BITS, statistics, own);
                }
                set(own, statistics, results);
            }
        }
    }

    private static int[] without(int[] ids, int[] sorted) {
        int[] rest = new int[ids.length];
        int count = 0;
        for (int id : ids) {
            if (Arrays.binarySearch(sorted, id) < 0) {
                rest[count++] = id;
            }
        }
        return Arrays.copyOf(rest, count);
    }

    private void set(ResultBatch batch, List<Stored> statistics, IdSet wanted) {
        int[] rows = new int[batch.ids.length];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = wanted.place(batch.ids[i]);
            if (rows[i] != IdSet.ABSENT) {
                table.setOutcomeAt(rows[i], batch.statuses[i], batch.notes[i], batch.fingerprints[i]);
                resultChecksums[rows[i]] = batch.checksums[i];
            }
        }
        for (int i = 0; i < statistics.size() && rows.length > 0; i++) {
            set(column(statistics.get(i)), statistics.get(i).isHash(), batch.values[i], rows);
        }
    }

    private void set(int column, boolean hash, long[] bits, int[] rows) {
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] == IdSet.ABSENT || bits[i] == ValueList.NONE) {
                continue;
            }
            if (hash) {
                table.setHashAt(rows[i], column, bits[i]);
            } else {
                table.setAt(rows[i], column, Double.longBitsToDouble(bits[i]));
            }
        }
    }

    private void setTimings(Stored statistic, ValueList list, long[] checksums) {
        long[] byShader = new long[run.shaders()];
        for (int i = 0; i < byShader.length; i++) {
            byShader[i] = list.nextBits(false);
        }
        int column = column(statistic);
        for (int row = 0; row < byShader.length; row++) {
            table.setAt(row, column, Double.longBitsToDouble(byShader[shaderPlaces[row]]));
            checksums[row] = Checksum.add(checksums[row], byShader[shaderPlaces[row]]);
        }
    }
}
