package shaderstat.reports.trend;

import java.util.stream.Stream;
import shaderstat.reports.diff.Concern;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Statistic;
import shaderstat.stats.Statistic.Direction;
import shaderstat.stats.chip.VendorFigures;

/**
 * What a history keeps of a {@link Statistic}.
 *
 * @param leading whether a {@link Concern} is read from it, or it is the user's own; the others are detail
 */
public record TrackedStatistic(String key, String name, Direction direction, boolean leading) {
    static TrackedStatistic of(Statistic statistic) {
        Catalogue standard = Catalogue.standard();
        boolean leading = !standard.statistic(statistic.name()).isCatalogued()
                || Stream.concat(
                                Stream.of(Concern.values()).flatMap(concern -> concern.statistics().stream()),
                                VendorFigures.wavesAndSpills())
                        .anyMatch(name -> standard.statistic(name).key().equals(statistic.key()));
        return new TrackedStatistic(statistic.key(), statistic.name(), statistic.direction(), leading);
    }

    /** How much worse a difference makes it: below zero for an improvement, and zero if neither way is better. */
    double worsening(double delta) {
        return direction == Direction.NEITHER ? 0 : direction == Direction.HIGHER ? -delta : delta;
    }
}
