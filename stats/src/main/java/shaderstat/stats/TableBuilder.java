package shaderstat.stats;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Collects a {@link RunTable} row by row, in any order: start a {@link #row}, then {@link #set} its values. For one
 * thread and one table.
 */
public final class TableBuilder {
    public static final int MAX_ROWS = 1 << RowOrder.ROW_BITS;
    static final int MAX_STATISTICS = 512;
    static final int MAX_NAME_BYTES = 4096;

    private final NamePool apps = new NamePool();
    private final NamePool stages = new NamePool();
    private ShaderKeys keys;
    private Column[] columns = {};
    private @Nullable Status[] statuses;
    private @Nullable String[] notes;

    /** Two rows with one identity, by their numbers in the order that they were added. */
    public interface DuplicateReporter {
        InputException duplicate(String name, int firstRow, int secondRow);
    }

    public TableBuilder() {
        this(0);
    }

    public TableBuilder(int expectedRows) {
        int capacity = Math.max(expectedRows, 64);
        keys = new ShaderKeys(capacity);
        statuses = new Status[capacity];
        notes = new String[capacity];
    }

    public int size() {
        return keys.size;
    }

    /** The number by which {@link #set} knows the statistic. It may be asked for at any time, and again. */
    public int column(Statistic statistic) {
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].statistic().key().equals(statistic.key())) {
                return i;
            }
        }
        if (columns.length == MAX_STATISTICS) {
            throw new InputException("more than " + MAX_STATISTICS + " statistics, which is the limit");
        }
        columns = Arrays.copyOf(columns, columns.length + 1);
        columns[columns.length - 1] = new Column(statistic, keys.capacity());
        return columns.length - 1;
    }

    /** Starts a row, whose status is {@code ok} unless it is changed. */
    public TableBuilder row(String app, String shader, String stage) {
        byte[] name = shader.getBytes(StandardCharsets.UTF_8);
        return row(app(app), name, 0, name.length, stage(stage));
    }

    /** Starts a row without making a string of its name, which is UTF-8. */
    public TableBuilder row(int app, byte[] shader, int from, int to, int stage) {
        if (to - from > MAX_NAME_BYTES) {
            throw new InputException("a shader's name is longer than " + MAX_NAME_BYTES + " bytes, which is the limit");
        }
        if (keys.size == keys.capacity()) {
            reserve(keys.size * 2);
        }
        keys.add(app, shader, from, to, stage);
        return this;
    }

    /** The number by which {@link #row} knows an app. At least one row must use it. */
    public int app(String name) {
        return apps.number(name);
    }

    /** The number by which {@link #row} knows a stage. */
    public int stage(String name) {
        return stages.number(name);
    }

    /** Makes room for this many rows in all, which saves growing step by step. */
    public void reserve(int rows) {
        if (keys.size == MAX_ROWS) {
            throw new InputException("more than " + MAX_ROWS + " shaders, which is the limit");
        }
        int capacity = Math.min(rows, MAX_ROWS);
        if (capacity > keys.capacity()) {
            keys.resize(capacity);
            statuses = Arrays.copyOf(statuses, capacity);
            notes = Arrays.copyOf(notes, capacity);
            for (Column column : columns) {
                column.resize(capacity);
            }
        }
    }

    /** Sets a count, or a hash, in the current row. */
    public TableBuilder set(int column, long value) {
        columns[column].set(keys.size - 1, value);
        return this;
    }

    /** Sets a value in the current row; one that is not finite is left out. Not for a hash. */
    public TableBuilder set(int column, double value) {
        columns[column].set(keys.size - 1, value);
        return this;
    }

    /** Sets a value in an earlier row, by its number in the order that the rows were added. */
    public void setAt(int row, int column, double value) {
        columns[column].set(row, value);
    }

    /** Sets a hash in an earlier row. */
    public void setHashAt(int row, int column, long hash) {
        columns[column].set(row, hash);
    }

    /** Sets an earlier row's status, note and fingerprint. */
    public void setOutcomeAt(int row, @Nullable Status status, String note, long fingerprint) {
        statuses[row] = status;
        notes[row] = note;
        keys.fingerprint[row] = fingerprint;
    }

    /** Gives row {@code i} all that was set in row {@code sources[i]} but its name, for a source whose rows share results. */
    public void spreadResults(int[] sources) {
        long[] fingerprints = new long[sources.length];
        for (int i = 0; i < sources.length; i++) {
            fingerprints[i] = keys.fingerprint[sources[i]];
        }
        keys.fingerprint = fingerprints;
        moveResults(sources, Arrays.asList(columns));
    }

    /** Sets the current row's {@linkplain RunTable#fingerprint fingerprint}. */
    public TableBuilder fingerprint(long fingerprint) {
        keys.fingerprint[keys.size - 1] = fingerprint;
        return this;
    }

    /** Sets the current row's status and its {@linkplain RunTable#note note}, which for a failure is the reason. */
    public TableBuilder status(Status status, String note) {
        statuses[keys.size - 1] = status;
        notes[keys.size - 1] = note;
        return this;
    }

    public TableBuilder addAll(RunTable table) {
        return addAll(table, row -> true);
    }

    /** Adds those of a table's rows that {@code keep} accepts. */
    public TableBuilder addAll(RunTable table, IntPredicate keep) {
        return add(table, keep, row -> row(table.app(row), table.shader(row), table.stage(row)));
    }

    /** Adds a table's rows under other names. {@code start} is given each row's number, and starts its {@link #row}. */
    public TableBuilder addAs(RunTable table, IntConsumer start) {
        return add(table, row -> true, start);
    }

    private TableBuilder add(RunTable table, IntPredicate keep, IntConsumer start) {
        List<Column> sources = table.columns();
        int[] targets = new int[sources.size()];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = column(sources.get(i).statistic());
        }
        reserve(size() + table.size());
        for (int row = 0; row < table.size(); row++) {
            if (!keep.test(row)) {
                continue;
            }
            start.accept(row);
            status(table.status(row), table.note(row)).fingerprint(table.fingerprint(row));
            for (int i = 0; i < targets.length; i++) {
                Column source = sources.get(i);
                if (!source.statistic().isHash()) {
                    set(targets[i], source.value(row));
                } else if (source.has(row)) {
                    set(targets[i], source.hash(row));
                }
            }
        }
        return this;
    }

    /** Changes some apps' names, as for a source in which they are known only once every row is read. */
    public TableBuilder renameApps(Map<String, String> newNames) {
        apps.rename(newNames, keys.app, keys.size);
        return this;
    }

    /** Sorts the rows. Two rows with one identity are an {@link InputException}. */
    public RunTable build() {
        return build(null);
    }

    public RunTable build(@Nullable DuplicateReporter reporter) {
        List<String> appNames = apps.sort(keys.app, keys.size);
        List<String> stageNames = stages.sort(keys.stage, keys.size);
        List<Column> kept = keptColumns();
        if (RowOrder.isAscending(keys)) {
            return new RunTable(appNames, stageNames, keys, statuses, notes, kept);
        }
        int[] order = RowOrder.of(keys);
        keys = keys.reordered(order);
        moveResults(order, kept);
        RunTable table = new RunTable(appNames, stageNames, keys, statuses, notes, kept);
        for (int row = 1; row < order.length; row++) {
            if (keys.compare(row - 1, row) == 0) {
                throw reporter == null
                        ? new InputException("two shaders are both named " + table.name(row))
                        : reporter.duplicate(table.name(row), order[row - 1], order[row]);
            }
        }
        return table;
    }

    private List<Column> keptColumns() {
        List<Column> kept = new ArrayList<>();
        for (Column column : columns) {
            if (column.statistic().kind() != Statistic.Kind.IGNORED && !column.isEmpty(keys.size)) {
                int place = kept.size();
                while (place > 0
                        && kept.get(place - 1).statistic().order()
                                > column.statistic().order()) {
                    place--;
                }
                kept.add(place, column);
            }
        }
        for (Column column : kept) {
            column.rename(Dialects.among(kept, column.statistic()));
        }
        return List.copyOf(kept);
    }

    private void moveResults(int[] order, List<Column> kept) {
        @Nullable Status[] movedStatuses = new Status[order.length];
        @Nullable String[] movedNotes = new String[order.length];
        for (int i = 0; i < order.length; i++) {
            movedStatuses[i] = statuses[order[i]];
            movedNotes[i] = notes[order[i]];
        }
        statuses = movedStatuses;
        notes = movedNotes;
        for (Column column : kept) {
            column.reorder(order);
        }
    }
}
