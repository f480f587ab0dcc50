package shaderstat.reports.dashboard;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Statistic.Direction;

/**
 * One statistic through a track's runs. Each step is measured over the shaders that its two runs share, and the steps
 * are chained, so adding or removing a shader does not move the line.
 */
final class Trend {
    /** A step this large is always marked. */
    private static final double LARGE_PERCENT = 0.5;
    /** A smaller one is marked if it is at least this, and well above the track's usual step. */
    private static final double VISIBLE_PERCENT = 0.05;

    private static final double TIMES_USUAL = 5;

    private final String name;
    private final Direction direction;
    private final @Nullable Change[] steps;
    private final double[] percent;
    private final double[] amount;
    private boolean relative = true;
    private boolean moved;

    Trend(List<Night> nights, NightChange.Move statistic, @Nullable String app) {
        name = statistic.name();
        direction = statistic.direction();
        steps = new Change[nights.size()];
        percent = new double[nights.size()];
        amount = new double[nights.size()];
        double ratio = 1;
        for (int night = 1; night < steps.length; night++) {
            NightChange step = nights.get(night).step();
            Change change = step == null ? null : step.change(statistic.key(), app);
            steps[night] = change;
            amount[night] = amount[night - 1];
            if (change != null && change.moved()) {
                moved = true;
                relative &= change.before() > 0 && change.after() > 0;
                ratio *= change.after() / change.before();
                amount[night] += change.delta();
            }
            percent[night] = (ratio - 1) * 100;
        }
    }

    String name() {
        return name;
    }

    Direction direction() {
        return direction;
    }

    boolean moved() {
        return moved;
    }

    /** False for a sum that has been zero, such as spills, whose steps have no ratio to chain. */
    boolean isRelative() {
        return relative;
    }

    /** The chained change since the first run as a percentage, where it {@link #isRelative}. */
    double percent(int night) {
        return percent[night];
    }

    /** The chained change since the first run in the statistic's own unit. */
    double amount(int night) {
        return amount[night];
    }

    String changeText(int night) {
        return relative ? Figures.signedPercent(percent[night]) : Figures.signed(amount[night]);
    }

    /** The sums of the step that led to a run, or null if there was nothing to compare. */
    @Nullable
    Change step(int night) {
        return steps[night];
    }

    /** The runs whose step stands out, largest first. */
    int[] marked(int limit) {
        double[] sizes = Arrays.stream(steps)
                .mapToDouble(step -> step == null ? 0 : Math.abs(step.percent()))
                .toArray();
        double usual = Arrays.stream(sizes).sorted().toArray()[sizes.length / 2];
        double threshold = Math.min(LARGE_PERCENT, Math.max(VISIBLE_PERCENT, TIMES_USUAL * usual));
        int[] large = IntStream.range(0, sizes.length)
                .filter(night -> sizes[night] >= threshold)
                .toArray();
        return Ranking.top(large, night -> sizes[night], limit);
    }
}
