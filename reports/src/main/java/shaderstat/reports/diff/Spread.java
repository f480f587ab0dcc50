package shaderstat.reports.diff;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;

/** How the changes of some shaders are spread: the figures behind shader-db's summary. */
public final class Spread {
    private final double[] sorted;

    /** A 95% confidence interval for a mean. */
    public record Interval(double low, double high) {
        public boolean includesZero() {
            return low < 0 && high > 0;
        }
    }

    private Spread(double[] values) {
        sorted = values;
        Arrays.sort(sorted);
    }

    /** The differences of at least one pair. */
    public static Spread ofDeltas(StatisticDiff statistic, int[] pairs) {
        double[] values = new double[pairs.length];
        Arrays.setAll(values, i -> statistic.of(pairs[i]).delta());
        return new Spread(values);
    }

    /** The differences as fractions of where they began; a change from zero counts as 0, as it does in shader-db. */
    public static Spread ofFractions(StatisticDiff statistic, int[] pairs) {
        double[] values = new double[pairs.length];
        Arrays.setAll(values, i -> {
            Change change = statistic.of(pairs[i]);
            return change.before() == 0 ? 0 : change.delta() / change.before();
        });
        return new Spread(values);
    }

    public Spread unsigned() {
        double[] values = new double[sorted.length];
        Arrays.setAll(values, i -> Math.abs(sorted[i]));
        return new Spread(values);
    }

    public double min() {
        return sorted[0];
    }

    public double max() {
        return sorted[sorted.length - 1];
    }

    public double mean() {
        return Arrays.stream(sorted).sum() / sorted.length;
    }

    public double median() {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** By Student's t; it needs two values or more. */
    public Interval confidenceInterval() {
        double mean = mean();
        double squares = 0;
        for (double value : sorted) {
            squares += (value - mean) * (value - mean);
        }
        int freedom = sorted.length - 1;
        double standardError = Math.sqrt(squares / freedom / sorted.length);
        double reach = standardError * new TDistribution(null, freedom).inverseCumulativeProbability(0.975);
        return new Interval(mean - reach, mean + reach);
    }
}
