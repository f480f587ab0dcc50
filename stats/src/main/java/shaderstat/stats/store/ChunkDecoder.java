package shaderstat.stats.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;

/**
 * Reads what {@link ChunkEncoder} wrote. Comparing two stored runs is mostly this loop, in a JVM that has just started,
 * so it knows the one shape and makes no object for a usual row.
 */
final class ChunkDecoder {
    private static final int STAGE_SLOTS = 256;

    private final TableBuilder table;
    private final int[] columns;
    /** The stages met lately, by a hash of their bytes. */
    private final byte[][] stageNames = new byte[STAGE_SLOTS][];

    private final int[] stageNumbers = new int[STAGE_SLOTS];
    private byte[] json = {};
    private int at;
    private boolean escaped;

    ChunkDecoder(TableBuilder table, int[] columns) {
        this.table = table;
        this.columns = columns;
    }

    /** Adds the rows of some chunks that stand one after another. */
    void decode(int app, byte[] chunks) throws IOException {
        json = chunks;
        at = 0;
        while (at < json.length) {
            // Past the chunk's opening bracket, or the comma between rows.
            at++;
            row(app);
            if (json[at] == ']') {
                at++;
            }
        }
    }

    private void row(int app) throws IOException {
        int from = skipString();
        if (escaped) {
            byte[] name = string(from).getBytes(StandardCharsets.UTF_8);
            table.row(app, name, 0, name.length, stage());
        } else {
            table.row(app, json, from, at - 1, stage());
        }
        if (json[++at] == '[') {
            Status status = Status.withLabel(string(skipString()));
            if (status == null) {
                throw new IOException("unknown status");
            }
            table.status(status, string(skipString()));
        }
        at = values(at + 1) + 1;
    }

    /** Reads the values, each after its comma, and returns the place of the row's closing bracket. */
    private int values(int start) {
        byte[] text = json;
        int next = start;
        for (int i = 0; text[next] == ','; i++) {
            int from = ++next;
            boolean negative = text[next] == '-';
            next += negative ? 1 : 0;
            long whole = 0;
            int digit;
            while ((digit = text[next] - '0') >= 0 && digit <= 9) {
                whole = whole * 10 + digit;
                next++;
            }
            if (text[next] == ',' || text[next] == ']') {
                table.set(columns[i], negative ? -whole : whole);
            } else {
                next = nullOrFraction(from, columns[i]);
            }
        }
        return next;
    }

    private int nullOrFraction(int from, int column) {
        int end = from;
        while (json[end] != ',' && json[end] != ']') {
            end++;
        }
        if (json[from] != 'n') {
            table.set(column, Double.parseDouble(new String(json, from, end - from, StandardCharsets.US_ASCII)));
        }
        return end;
    }

    private int stage() throws IOException {
        int from = skipString();
        int slot = 0;
        for (int i = from; i < at; i++) {
            slot = (slot * 31 + json[i]) & (STAGE_SLOTS - 1);
        }
        byte[] known = stageNames[slot];
        if (known == null || !Arrays.equals(known, 0, known.length, json, from, at)) {
            stageNames[slot] = Arrays.copyOfRange(json, from, at);
            stageNumbers[slot] = table.stage(string(from));
        }
        return stageNumbers[slot];
    }

    /** Moves past a separator and the string after it, and returns where that string's content starts. */
    private int skipString() {
        byte[] text = json;
        int from = at + 2;
        int end = from;
        escaped = false;
        while (text[end] != '"') {
            if (text[end++] == '\\') {
                escaped = true;
                end++;
            }
        }
        at = end + 1;
        return from;
    }

    /** The string that was skipped last. */
    private String string(int from) throws IOException {
        if (!escaped) {
            return new String(json, from, at - 1 - from, StandardCharsets.UTF_8);
        }
        try (JsonParser parser = Escapes.FACTORY.createParser(json, from - 1, at - from + 1)) {
            parser.nextToken();
            return parser.getText();
        }
    }

    /** Apart, so that Jackson is loaded only for a string that has an escape. */
    private static final class Escapes {
        static final JsonFactory FACTORY = new JsonFactory();
    }
}
