package shaderstat.reports.diff;

import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.Run;

/** How much there is to read in each pair, for picking small examples: its code size, or else its instructions. */
public final class Sizes {
    private static final double UNKNOWN = 999_999;

    private final Diff diff;
    private final @Nullable Column before;
    private final @Nullable Column after;

    public Sizes(Diff diff) {
        this.diff = diff;
        before = column(diff.before());
        after = column(diff.after());
    }

    private static @Nullable Column column(Run run) {
        Column codeSize = run.table().column(Catalogue.standard().statistic("CodeSize"));
        return codeSize != null
                ? codeSize
                : run.table().column(Catalogue.standard().statistic("Instrs"));
    }

    /** The larger of its two sizes. */
    public double of(int pair) {
        return Math.max(size(before, diff.beforeRow(pair)), size(after, diff.afterRow(pair)));
    }

    private static double size(@Nullable Column column, Row row) {
        return column != null && column.value(row.index()) > 0 ? column.value(row.index()) : UNKNOWN;
    }
}
