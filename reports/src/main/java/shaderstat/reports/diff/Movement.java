package shaderstat.reports.diff;

import java.util.Locale;
import shaderstat.stats.Statistic.Direction;

/** What a move in a figure amounts to. */
public enum Movement {
    SAME,
    BETTER,
    WORSE,
    /** Moved, in a statistic that is neither better high nor better low. */
    CHANGED;

    static Movement of(double delta, Direction direction) {
        if (delta == 0) {
            return SAME;
        }
        if (direction == Direction.NEITHER) {
            return CHANGED;
        }
        return (delta > 0) == (direction == Direction.HIGHER) ? BETTER : WORSE;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
