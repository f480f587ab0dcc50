package shaderstat.reports.trend;

import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.number.Figures;

/**
 * A step for the worse in one figure, with what is left of it after later gains. A figure's open steps are a list, the
 * newest first. A gain of just one step's size is taken for its undoing; any other wins back the newest steps first.
 */
final class OpenStep {
    /** How near a gain must come to a step's size to be taken for its undoing. */
    private static final double SAME_SIZE = 0.05;

    /** The last night before it on which the figure was measured. */
    final int from;

    final int night;
    final Change change;
    final @Nullable OpenStep older;
    private double left;
    /** Later steps for the worse that were too small to list. Gains make up for them before they touch this step. */
    private double smallSince;

    private OpenStep(int from, int night, Change change, @Nullable OpenStep older) {
        this.from = from;
        this.night = night;
        this.change = change;
        this.older = older;
        this.left = Math.abs(change.after() - change.before());
    }

    /** The list after a figure's next step, which joins it if it is for the worse by at least {@code leastPercent}. */
    static @Nullable OpenStep after(
            @Nullable OpenStep newest, int from, int night, Change change, double worsening, double leastPercent) {
        if (worsening > 0 && Math.abs(change.percent()) >= leastPercent) {
            return new OpenStep(from, night, change, newest);
        }
        if (newest != null && worsening > 0) {
            newest.smallSince += worsening;
        } else if (newest != null) {
            newest.winBack(-worsening);
        }
        OpenStep open = newest;
        while (open != null && open.left == 0 && open.smallSince == 0) {
            open = open.older;
        }
        return open;
    }

    private void winBack(double gain) {
        double rest = gain;
        for (OpenStep step = this; step != null; step = step.older) {
            if (Math.abs(step.left - gain) <= SAME_SIZE * gain) {
                rest = step.take(gain);
                break;
            }
        }
        for (OpenStep step = this; step != null && rest > 0; step = step.older) {
            double small = Math.min(rest, step.smallSince);
            step.smallSince -= small;
            rest = step.take(rest - small);
        }
    }

    /** Returns what is over. */
    private double take(double gain) {
        double taken = Math.min(left, gain);
        left -= taken;
        return gain - taken;
    }

    /** The step as it would be with only what is left of it. */
    Change remainder() {
        return new Change(change.before(), change.before() + Math.copySign(left, change.after() - change.before()));
    }

    /** A step is won back when what is left of it would be too small to list. */
    boolean isOpen(double leastPercent) {
        return Figures.rounded(left) > 0 && Math.abs(remainder().percent()) >= leastPercent;
    }
}
