package shaderstat.reports.calibration;

import org.jspecify.annotations.Nullable;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;

/**
 * The model's or the driver's figures.
 *
 * @param before where changes are compared, the run that they start from
 */
public record Side(Run run, @Nullable Run before) {
    /** For each row of {@code reference}: this side's figure or its change, or NaN where it has none. */
    double[] figures(Statistic statistic, RunTable reference) {
        double[] figures = values(run.table(), statistic, reference);
        if (before != null) {
            double[] starts = values(before.table(), statistic, reference);
            for (int row = 0; row < figures.length; row++) {
                figures[row] -= starts[row];
            }
        }
        return figures;
    }

    /** The same rows' figures as they are, after any change. */
    double[] values(Statistic statistic, RunTable reference) {
        return values(run.table(), statistic, reference);
    }

    /** Their changes as a share of where they start. A rise from 0 is infinite. */
    double[] moves(Statistic statistic, RunTable reference) {
        double[] moves = figures(statistic, reference);
        double[] ends = values(statistic, reference);
        for (int row = 0; row < moves.length; row++) {
            moves[row] = moves[row] == 0 ? 0 : moves[row] / Math.abs(ends[row] - moves[row]);
        }
        return moves;
    }

    private static double[] values(RunTable table, Statistic statistic, RunTable reference) {
        Column column = table.column(statistic);
        int[] rows = reference.rowsIn(table);
        double[] values = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int row = rows[i];
            boolean compiled = row != RunTable.UNMATCHED && table.status(row) == Status.OK;
            values[i] = column != null && compiled ? column.value(row) : Double.NaN;
        }
        return values;
    }
}
