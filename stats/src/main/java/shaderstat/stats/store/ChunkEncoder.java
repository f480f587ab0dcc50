package shaderstat.stats.store;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.charset.StandardCharsets;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/**
 * Cuts a table into chunks of about five rows, and writes each as JSON, which SQL views can read.
 *
 * <p>A chunk is stored once however many runs have it. Where one ends depends on the shaders' names and not on their
 * positions or values, so changing, adding or removing a shader makes a new chunk only around it.
 */
final class ChunkEncoder {
    /** A chunk ends at a row whose name has the least hash within this many rows on either side. */
    private static final int REACH = 2;

    private static final int MAX_ROWS = 32;
    private static final int GOLDEN_RATIO = 0x9e3779b9;

    private final RunTable table;
    private final Column[] columns;
    private final int[] nameHashes;
    private final StringBuilder json = new StringBuilder();
    private int row;

    ChunkEncoder(RunTable table) {
        this.table = table;
        this.columns = table.columns().toArray(new Column[0]);
        this.nameHashes = new int[table.size()];
        for (int i = 0; i < nameHashes.length; i++) {
            int mixed = (31 * table.shader(i).hashCode() + table.stage(i).hashCode()) * GOLDEN_RATIO;
            nameHashes[i] = (mixed ^ (mixed >>> 15)) * GOLDEN_RATIO;
        }
    }

    /** The first row of the next chunk, or the table's size after the last. */
    int nextRow() {
        return row;
    }

    /** The next chunk, as UTF-8. It never spans two apps. */
    byte[] next() {
        json.setLength(0);
        int first = row;
        boolean more = true;
        while (more) {
            json.append(row == first ? '[' : ',');
            appendRow();
            row++;
            more = row < table.size()
                    && table.appIndex(row) == table.appIndex(first)
                    && row - first < MAX_ROWS
                    && !endsChunk(row - 1);
        }
        return json.append(']').toString().getBytes(StandardCharsets.UTF_8);
    }

    private boolean endsChunk(int last) {
        for (int near = Math.max(0, last - REACH); near <= last + REACH && near < nameHashes.length; near++) {
            if (nameHashes[near] < nameHashes[last]) {
                return false;
            }
        }
        return true;
    }

    private void appendRow() {
        appendString('[', table.shader(row));
        appendString(',', table.stage(row));
        if (table.status(row) == Status.OK && table.note(row).isEmpty()) {
            json.append(",0");
        } else {
            json.append(',');
            appendString('[', table.status(row).label());
            appendString(',', table.note(row));
            json.append(']');
        }
        int end = json.length();
        for (Column column : columns) {
            json.append(',');
            if (column.has(row)) {
                appendValue(column);
                end = json.length();
            } else {
                json.append("null");
            }
        }
        json.setLength(end);
        json.append(']');
    }

    private void appendValue(Column column) {
        if (column.statistic().isHash()) {
            json.append(column.hash(row));
            return;
        }
        double value = column.value(row);
        if (value == (long) value) {
            json.append((long) value);
        } else {
            json.append(value);
        }
    }

    private void appendString(char before, String text) {
        json.append(before).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        json.append('"');
    }
}
