package shaderstat.reports.diff;

import java.math.BigDecimal;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Statistic.Direction;

/** One figure, before and after. */
public record Change(double before, double after) {
    /** Whether both runs have the figure. */
    public boolean isKnown() {
        return !Double.isNaN(before) && !Double.isNaN(after);
    }

    public boolean moved() {
        return before != after;
    }

    /** The difference. Fractions are subtracted as the decimals that were written, so 0.3 less 0.2 is 0.1. */
    public double delta() {
        if (before == Math.rint(before) && after == Math.rint(after)) {
            return after - before;
        }
        return BigDecimal.valueOf(after).subtract(BigDecimal.valueOf(before)).doubleValue();
    }

    public double percent() {
        return Figures.percentChange(before, after);
    }

    /** The percentage as fossil-db prints it. */
    public String percentText() {
        return Figures.signedPercent(percent());
    }

    /** For a page: {@code 1,200 → 1,230 (+2.50%)}. */
    public String caption() {
        return Figures.grouped(before) + " → " + Figures.grouped(after) + (moved() ? " (" + percentText() + ")" : "");
    }

    public Movement outcome(Direction direction) {
        return Movement.of(after - before, direction);
    }
}
