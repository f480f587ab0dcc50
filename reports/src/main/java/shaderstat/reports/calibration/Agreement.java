package shaderstat.reports.calibration;

import java.util.Comparator;
import java.util.List;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import shaderstat.stats.Statistic;

/** How well one statistic agrees over some shaders, of which there is at least one. Errors and shares are fractions. */
public record Agreement(Statistic statistic, List<Sample> samples) {
    /** Spearman's, with tied values at their mean rank. NaN if either side never varies. */
    public double rankCorrelation() {
        if (samples.size() < 2) {
            return Double.NaN;
        }
        return new SpearmansCorrelation()
                .correlation(
                        samples.stream().mapToDouble(Sample::model).toArray(),
                        samples.stream().mapToDouble(Sample::driver).toArray());
    }

    /** A percentile of the errors' sizes. */
    public double error(int percentile) {
        return percentile(
                samples.stream().mapToDouble(sample -> Math.abs(sample.error())).toArray(), percentile);
    }

    /** The median of the signed errors: above 0 where the model tends to say too much. */
    public double bias() {
        return percentile(samples.stream().mapToDouble(Sample::error).toArray(), 50);
    }

    private static double percentile(double[] values, int percentile) {
        return new Percentile()
                .withEstimationType(Percentile.EstimationType.R_7)
                .evaluate(values, percentile);
    }

    /** The share of shaders whose two figures are at most this far apart. */
    public double within(double distance) {
        long near = samples.stream()
                .filter(sample -> Math.abs(sample.model() - sample.driver()) <= distance)
                .count();
        return (double) near / samples.size();
    }

    /** Those that are out by the greatest factor, so that half the driver's figure is as bad as twice it. */
    public List<Sample> worst(int count) {
        return samples.stream()
                .filter(sample -> sample.model() != sample.driver())
                .sorted(Comparator.comparingDouble(Agreement::factor).reversed())
                .limit(count)
                .toList();
    }

    private static double factor(Sample sample) {
        double smaller = Math.min(Math.abs(sample.model()), Math.abs(sample.driver()));
        return Math.abs(sample.model() - sample.driver()) / Math.max(1, smaller);
    }
}
