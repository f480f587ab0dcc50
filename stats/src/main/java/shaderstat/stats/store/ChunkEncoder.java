package shaderstat.stats.store;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.charset.StandardCharsets;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/**
 * Cuts a table into chunks of about seven rows, and writes each as JSON, which SQL views can read.
 *
 * <p>A chunk is stored once however many runs have it. Where one ends depends on the shaders' names and not on their
 * positions or values, so changing, adding or removing a shader makes a new chunk only around it.
 */
final class ChunkEncoder {
    private static final int MIN_ROWS = 4;
    private static final int MAX_ROWS = 32;
    /** Past the minimum, one name in four ends a chunk. */
    private static final int BOUNDARY_BITS = 2;

    private static final int GOLDEN_RATIO = 0x9e3779b9;

    private final RunTable table;
    private final Column[] columns;
    private final StringBuilder json = new StringBuilder();
    private int row;

    ChunkEncoder(RunTable table) {
        this.table = table;
        this.columns = table.columns().toArray(new Column[0]);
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
            String shader = table.shader(row);
            json.append(row == first ? '[' : ',');
            appendRow(shader);
            row++;
            more = row < table.size()
                    && table.appIndex(row) == table.appIndex(first)
                    && row - first < MAX_ROWS
                    && (row - first < MIN_ROWS || !isBoundary(shader));
        }
        return json.append(']').toString().getBytes(StandardCharsets.UTF_8);
    }

    private static boolean isBoundary(String shader) {
        int mixed = shader.hashCode() * GOLDEN_RATIO;
        return ((mixed ^ (mixed >>> 15)) * GOLDEN_RATIO) >>> (Integer.SIZE - BOUNDARY_BITS) == 0;
    }

    private void appendRow(String shader) {
        appendString('[', shader);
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
