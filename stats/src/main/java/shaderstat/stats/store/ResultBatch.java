package shaderstat.stats.store;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.store.ResultColumns.Stored;

/** Some rows of the table {@code result}, by column. One that is missing leaves the run's checksum wrong. */
final class ResultBatch {
    final int[] ids;
    final @Nullable Status[] statuses;
    final String[] notes;
    final long[] fingerprints;
    /** For each statistic and result, {@link Checksum#bits}. */
    final long[][] values;

    final long[] checksums;

    private ResultBatch(int[] ids, int statistics) {
        this.ids = ids;
        statuses = new Status[ids.length];
        notes = new String[ids.length];
        fingerprints = new long[ids.length];
        values = new long[statistics][ids.length];
        checksums = new long[ids.length];
    }

    static PreparedStatement query(Database database, List<Stored> statistics) throws SQLException {
        return database.prepare(
                "SELECT count(*)" + ValueList.of(List.of("status", "note"), List.of("fingerprint"), statistics)
                        + " FROM json_each(?) AS wanted CROSS JOIN result ON result.id = wanted.value");
    }

    static ResultBatch fetch(PreparedStatement query, List<Stored> statistics, int[] ids) throws SQLException {
        ResultBatch batch = new ResultBatch(ids, statistics.size());
        query.setString(1, Arrays.toString(ids));
        try (ResultSet row = query.executeQuery()) {
            int count = row.next() ? row.getInt(1) : 0;
            batch.readOutcomes(new ValueList(row, 2), new ValueList(row, 3), new ValueList(row, 4), count);
            for (int i = 0; i < statistics.size(); i++) {
                batch.readValues(
                        new ValueList(row, 5 + i),
                        batch.values[i],
                        statistics.get(i).isHash(),
                        count);
            }
        }
        return batch;
    }

    private void readOutcomes(ValueList labels, ValueList noteList, ValueList fingerprintList, int count) {
        for (int i = 0; i < count; i++) {
            String label = labels.nextWord();
            long fingerprint = fingerprintList.nextBits(true);
            statuses[i] = label.equals(Status.OK.label()) ? Status.OK : Status.withLabel(label);
            notes[i] = noteList.nextText();
            fingerprints[i] = fingerprint == ValueList.NONE ? RunTable.NO_FINGERPRINT : fingerprint;
            checksums[i] = Checksum.ofOutcome(label, notes[i], fingerprints[i]);
        }
    }

    private void readValues(ValueList list, long[] column, boolean hashes, int count) {
        long[] sums = checksums;
        for (int i = 0; i < count; i++) {
            column[i] = list.nextBits(hashes);
            sums[i] = Checksum.add(sums[i], column[i]);
        }
    }
}
