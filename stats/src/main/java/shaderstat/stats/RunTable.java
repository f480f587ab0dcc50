package shaderstat.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results of one run, by column. Rows are numbered from 0 and sorted by app, shader and stage, so an app's rows
 * are adjacent and nothing depends on the order in which they were made. Immutable.
 */
public final class RunTable {
    /** In the result of {@link #rowsIn}, a shader that the other table lacks. */
    public static final int UNMATCHED = -1;

    /** The {@link #fingerprint} of a shader whose content is not known, as in an imported file. */
    public static final long NO_FINGERPRINT = 0;

    public static final int PIPELINE_HASH_DIGITS = 16;

    private final List<String> apps;
    private final List<String> stages;
    private final ShaderKeys keys;
    private final @Nullable Status[] statuses;
    private final @Nullable String[] notes;
    private final List<Column> columns;

    RunTable(
            List<String> apps,
            List<String> stages,
            ShaderKeys keys,
            @Nullable Status[] statuses,
            @Nullable String[] notes,
            List<Column> columns) {
        this.apps = apps;
        this.stages = stages;
        this.keys = keys;
        this.statuses = statuses;
        this.notes = notes;
        this.columns = columns;
    }

    public int size() {
        return keys.size;
    }

    /** The distinct apps, sorted. */
    public List<String> apps() {
        return apps;
    }

    /** The place of the row's app in {@link #apps}. */
    public int appIndex(int row) {
        return keys.app[row];
    }

    public String app(int row) {
        return apps.get(keys.app[row]);
    }

    public String shader(int row) {
        return keys.shader(row);
    }

    public String stage(int row) {
        return stages.get(keys.stage[row]);
    }

    /** {@code app/shader/stage}, less an app or stage that the source did not give. */
    public String name(int row) {
        String app = app(row);
        String stage = stage(row);
        return (app.isEmpty() ? "" : app + "/") + shader(row) + (stage.isEmpty() ? "" : "/" + stage);
    }

    /** Whether the row is named by a pipeline's hash, which follows its content. */
    public boolean isPipeline(int row) {
        String shader = shader(row);
        return shader.length() == PIPELINE_HASH_DIGITS && shader.chars().allMatch(HexFormat::isHexDigit);
    }

    /** A hash of what was compiled, by which a shader is known under another name; or {@link #NO_FINGERPRINT}. */
    public long fingerprint(int row) {
        return keys.fingerprint[row];
    }

    public Status status(int row) {
        Status status = statuses[row];
        return status == null ? Status.OK : status;
    }

    /** Why the shader did not compile, or what the back end remarked on one that did. Empty if there is nothing. */
    public String note(int row) {
        String note = notes[row];
        return note == null ? "" : note;
    }

    public int count(Status status) {
        int count = 0;
        for (int row = 0; row < size(); row++) {
            count += status(row) == status ? 1 : 0;
        }
        return count;
    }

    /** The statistics that at least one row has, in the order of reports. */
    public List<Column> columns() {
        return columns;
    }

    /** The columns that are summed and reported. */
    public List<Column> measures() {
        List<Column> measures = new ArrayList<>();
        for (Column column : columns) {
            if (column.statistic().kind() == Statistic.Kind.MEASURE) {
                measures.add(column);
            }
        }
        return measures;
    }

    /** This table's column of the statistic, whatever name it has here, or null. */
    public @Nullable Column column(Statistic statistic) {
        for (Column column : columns) {
            if (column.statistic().key().equals(statistic.key())) {
                return column;
            }
        }
        return null;
    }

    public List<String> statisticNames() {
        List<String> names = new ArrayList<>();
        for (Column column : columns) {
            names.add(column.statistic().name());
        }
        return names;
    }

    /** For each row here, the row of the same shader in {@code other}, or {@link #UNMATCHED}. */
    public int[] rowsIn(RunTable other) {
        boolean same = apps.equals(other.apps) && stages.equals(other.stages) && keys.sameRowsAs(other.keys);
        int[] matches = new int[size()];
        if (same) {
            for (int row = 0; row < matches.length; row++) {
                matches[row] = row;
            }
            return matches;
        }
        Arrays.fill(matches, UNMATCHED);
        int row = 0;
        int otherRow = 0;
        while (row < size() && otherRow < other.size()) {
            int order = compare(row, other, otherRow);
            if (order == 0) {
                matches[row] = otherRow;
            }
            row += order <= 0 ? 1 : 0;
            otherRow += order >= 0 ? 1 : 0;
        }
        return matches;
    }

    private int compare(int row, RunTable other, int otherRow) {
        int order = app(row).compareTo(other.app(otherRow));
        if (order == 0) {
            order = keys.compareNames(row, other.keys, otherRow);
        }
        return order != 0 ? order : stage(row).compareTo(other.stage(otherRow));
    }
}
