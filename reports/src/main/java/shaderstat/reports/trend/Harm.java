package shaderstat.reports.trend;

import shaderstat.reports.diff.Change;

/**
 * How much a regression matters, on one scale for every statistic, extent and track.
 *
 * @param leading whether its statistic is {@linkplain TrackedStatistic#leading one to lead with}, which outranks any size
 * @param size what is left as a percentage, both of its own figure and of the track's total: their geometric mean
 */
public record Harm(boolean leading, double size) implements Comparable<Harm> {
    /** What a rise from zero counts as, and any that is larger: else a tiny shader's would outrank all. */
    private static final double MOST_PERCENT = 100;

    static Harm of(OpenStep step, Trend total) {
        Change left = step.remainder();
        Change whole = total.step(step.night);
        double amount = Math.abs(left.after() - left.before());
        double size = Math.sqrt(percent(amount, left.before()) * percent(amount, whole == null ? 0 : whole.before()));
        return new Harm(total.statistic().leading(), size);
    }

    private static double percent(double amount, double of) {
        return Math.min(MOST_PERCENT, amount / Math.abs(of) * 100);
    }

    @Override
    public int compareTo(Harm other) {
        return leading != other.leading ? Boolean.compare(leading, other.leading) : Double.compare(size, other.size);
    }
}
