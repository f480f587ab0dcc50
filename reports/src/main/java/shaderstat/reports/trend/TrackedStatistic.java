package shaderstat.reports.trend;

import shaderstat.stats.Statistic;
import shaderstat.stats.Statistic.Direction;

/** What a history keeps of a {@link Statistic}. */
public record TrackedStatistic(String key, String name, Direction direction) {
    /** How much worse a difference makes it: below zero for an improvement, and zero if neither way is better. */
    double worsening(double delta) {
        return direction == Direction.NEITHER ? 0 : direction == Direction.HIGHER ? -delta : delta;
    }
}
