package shaderstat.reports.calibration;

import java.util.List;
import shaderstat.stats.Statistic;

/**
 * What a calibration looks at. An empty list of stages or statistics means all of them.
 *
 * @param instrs the statistic that {@code minInstrs} applies to, on the driver's side
 * @param heldOut apps that are also reported apart from the others
 */
public record CalibrationScope(
        Statistic instrs, long minInstrs, List<String> stages, List<String> heldOut, List<Statistic> statistics) {}
