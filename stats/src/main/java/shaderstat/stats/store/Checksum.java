package shaderstat.stats.store;

import java.nio.charset.StandardCharsets;
import java.util.List;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.store.ResultColumns.Stored;

/**
 * A run's checksum, which finds damage that SQLite does not, such as a changed digit. It is a sum over the rows, so
 * their order does not matter, and a result's part in it is worked out once however many rows have that result.
 */
final class Checksum {
    private static final long ODD_MULTIPLIER = 0x9e3779b97f4a7c15L;

    private Checksum() {}

    static long of(RunTable table, List<Stored> statistics) {
        long sum = ofNames(statistics);
        for (int row = 0; row < table.size(); row++) {
            long result = ofOutcome(table.status(row).label(), table.note(row), table.fingerprint(row));
            long timings = 0;
            for (int i = 0; i < statistics.size(); i++) {
                long bits = bits(table.columns().get(i), row);
                if (statistics.get(i).isTiming()) {
                    timings = add(timings, bits);
                } else {
                    result = add(result, bits);
                }
            }
            byte[] name = table.shader(row).getBytes(StandardCharsets.UTF_8);
            sum += ofRow(ofShader(table.app(row), name, 0, name.length, table.stage(row)), timings, result);
        }
        return sum;
    }

    static long ofRow(long shader, long timings, long result) {
        return add(add(shader, timings), result);
    }

    static long ofNames(List<Stored> statistics) {
        long hash = 1;
        for (Stored statistic : statistics) {
            hash = add(hash, statistic.name().hashCode());
        }
        return hash;
    }

    static long ofOutcome(String status, String note, long fingerprint) {
        return add(add(status.hashCode(), note.hashCode()), fingerprint);
    }

    static long ofShader(String app, byte[] name, int from, int to, String stage) {
        long hash = app.hashCode();
        for (int i = from; i < to; i++) {
            hash = hash * ODD_MULTIPLIER + name[i];
        }
        return add(hash, stage.hashCode());
    }

    /** A hash as it is, and a number as the bits of a double. */
    static long bits(Column column, int row) {
        return column.statistic().isHash() ? column.hash(row) : Double.doubleToLongBits(column.value(row));
    }

    static long add(long hash, long value) {
        long mixed = (Long.rotateLeft(hash, 1) ^ value) * ODD_MULTIPLIER;
        return mixed ^ (mixed >>> 32);
    }
}
