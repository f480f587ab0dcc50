package shaderstat.reports.trend;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Pairing;
import shaderstat.reports.diff.Row;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.edit.RecordedVersions;
import shaderstat.stats.importer.AppAlignment;

/**
 * Shaders that differ from the run before, as they are now; each list has an element for each. A track's history is
 * worked out from these alone, so it costs what changed and not what was compiled.
 *
 * @param states empty for a shader that compiled, {@link #REMOVED}, or its status and reason
 * @param formerly for those that were renamed, by their place here
 * @param values for each statistic, with NaN for none
 */
public record ChangedShaders(
        List<TrackedStatistic> statistics,
        List<String> apps,
        List<String> names,
        List<String> states,
        Map<Integer, Identity> formerly,
        List<double[]> values) {
    /** A page loads a whole part to show one shader. */
    public static final int PART_SIZE = 4096;

    static final String REMOVED = "removed";

    /** A shader's app, and the rest of its name. */
    public record Identity(String app, String name) {
        static Identity of(Row row) {
            return new Identity(row.app(), row.shader() + (row.stage().isEmpty() ? "" : "/" + row.stage()));
        }

        public String fullName() {
            return app.isEmpty() ? name : app + "/" + name;
        }
    }

    /** A row of the run after, or with none, a removal. */
    private record Entry(
            Identity identity,
            @Nullable Identity former,
            @Nullable Row row) {}

    private record Sized(Entry entry, double size) {}

    /** In one or more parts. Without a run before, every shader is new. */
    public static List<ChangedShaders> between(@Nullable Run before, Run after) {
        List<Entry> entries = before == null ? all(after.table()) : changed(before, after);
        List<ChangedShaders> parts = new ArrayList<>();
        for (int from = 0; from == 0 || from < entries.size(); from += PART_SIZE) {
            parts.add(of(entries.subList(from, Math.min(from + PART_SIZE, entries.size())), after.table()));
        }
        return parts;
    }

    private static List<Entry> all(RunTable table) {
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < table.size(); index++) {
            Row row = new Row(table, index);
            entries.add(new Entry(Identity.of(row), null, row));
        }
        return entries;
    }

    private static List<Entry> changed(Run stored, Run after) {
        Map<String, String> storedApps = new HashMap<>();
        AppAlignment.newNames(stored, after).forEach((old, now) -> storedApps.put(now, old));
        Run before = AppAlignment.align(stored, after);
        Pairing pairing = Pairing.of(before, after, new RecordedVersions(before.info(), after.info()));
        BitSet moved = withOtherFigures(before.table(), after.table(), pairing);
        BitSet kept = new BitSet();
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < after.table().size(); index++) {
            Row row = new Row(after.table(), index);
            if (pairing.rowBefore(index) == RunTable.UNMATCHED) {
                entries.add(new Entry(Identity.of(row), null, row));
                continue;
            }
            Row old = new Row(before.table(), pairing.rowBefore(index));
            kept.set(old.index());
            if (pairing.isRenamed(index) || storedApps.containsKey(old.app())) {
                entries.add(new Entry(Identity.of(row), asStored(old, storedApps), row));
            } else if (moved.get(index) || !state(old).equals(state(row))) {
                entries.add(new Entry(Identity.of(row), null, row));
            }
        }
        for (int gone = kept.nextClearBit(0); gone < before.table().size(); gone = kept.nextClearBit(gone + 1)) {
            entries.add(new Entry(asStored(new Row(before.table(), gone), storedApps), null, null));
        }
        return entries;
    }

    private static Identity asStored(Row row, Map<String, String> storedApps) {
        return new Identity(
                storedApps.getOrDefault(row.app(), row.app()), Identity.of(row).name());
    }

    /** The rows after that have a partner, and a figure or a hash of their code that it has not, or the reverse. */
    private static BitSet withOtherFigures(RunTable before, RunTable after, Pairing pairing) {
        BitSet moved = new BitSet();
        for (Column old : before.measures()) {
            if (after.column(old.statistic()) == null) {
                moved.set(0, after.size());
            }
        }
        for (Column now : after.columns()) {
            Column old = before.column(now.statistic());
            for (int row = 0; row < after.size() && now.statistic().affects(); row++) {
                int partner = pairing.rowBefore(row);
                boolean had = old != null && partner != RunTable.UNMATCHED && old.has(partner);
                if (had != now.has(row) || (had && old != null && old.differs(partner, now, row))) {
                    moved.set(row);
                }
            }
        }
        return moved;
    }

    private static String state(@Nullable Row row) {
        return row == null ? REMOVED : row.status() == Status.OK ? "" : row.trouble();
    }

    /** Shaders of like size have like figures, and side by side they pack into less room. */
    private static List<Entry> bySize(List<Entry> entries, List<Column> measures) {
        List<Sized> sized = new ArrayList<>();
        for (Entry entry : entries) {
            double size = 0;
            for (Column column : measures) {
                double value = value(column, entry.row());
                size += Double.isNaN(value) ? 0 : value;
            }
            sized.add(new Sized(entry, size));
        }
        return sized.stream()
                .sorted(Comparator.comparingDouble(Sized::size))
                .map(Sized::entry)
                .toList();
    }

    private static ChangedShaders of(List<Entry> byName, RunTable table) {
        List<Entry> entries = bySize(byName, table.measures());
        List<String> states = entries.stream().map(entry -> state(entry.row())).toList();
        Map<Integer, Identity> formerly = new TreeMap<>();
        for (int i = 0; i < entries.size(); i++) {
            Identity former = entries.get(i).former();
            if (former != null) {
                formerly.put(i, former);
            }
        }
        List<TrackedStatistic> statistics = new ArrayList<>();
        List<double[]> values = new ArrayList<>();
        for (Column column : table.measures()) {
            statistics.add(TrackedStatistic.of(column.statistic()));
            values.add(entries.stream()
                    .mapToDouble(entry -> value(column, entry.row()))
                    .toArray());
        }
        return new ChangedShaders(
                statistics,
                entries.stream().map(entry -> entry.identity().app()).toList(),
                entries.stream().map(entry -> entry.identity().name()).toList(),
                states,
                formerly,
                values);
    }

    private static double value(Column column, @Nullable Row row) {
        return row == null || row.status() != Status.OK ? Double.NaN : column.value(row.index());
    }
}
