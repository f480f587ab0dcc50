package shaderstat.reports.trend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.number.Figures;

/**
 * One statistic through a track's nights, in total or in an app. A step sets each shader beside the last value that it
 * had, and the steps are chained. So adding or removing a shader does not move the line, and one that comes back from a
 * failure moves it by what changed meanwhile.
 */
public final class Trend {
    /** A step this large is always marked. */
    private static final double LARGE_PERCENT = 0.5;
    /** A smaller one is marked if it is at least this, and well above the track's usual step. */
    private static final double VISIBLE_PERCENT = 0.05;

    private static final double TIMES_USUAL = 5;
    private static final int SHADERS_KEPT = 4;

    private final TrackedStatistic statistic;
    private final double leastPercent;
    private final double[] sums;
    private final @Nullable Change[] steps;
    private final double[] ratios;
    private final double[] amounts;
    private final Map<Integer, Hurt> hurtByNight = new HashMap<>();
    private @Nullable OpenStep openSteps;
    private boolean relative = true;
    private boolean moved;

    private double sum;
    private int count;
    private Tonight tonight = new Tonight();

    /** What one shader did on a night. {@code from} is the last night before it that has the value. */
    public record ShaderStep(ShaderHistory shader, int from, Change change) {
        double size() {
            return Math.abs(change.after() - change.before());
        }
    }

    /** How many shaders got worse on a night, and the few that lost most. */
    record Hurt(int count, List<ShaderStep> worst) {}

    private static final class Tonight {
        final List<ShaderStep> worst = new ArrayList<>();
        int hurt;
        double delta;
        /** Of the shaders that have no earlier value. */
        double newSum;

        int newCount;
    }

    /** A step for the worse is a regression from {@code leastPercent} up. */
    Trend(TrackedStatistic statistic, int nights, double leastPercent) {
        this.statistic = statistic;
        this.leastPercent = leastPercent;
        sums = new double[nights];
        steps = new Change[nights];
        ratios = new double[nights];
        amounts = new double[nights];
        Arrays.fill(sums, Double.NaN);
        Arrays.fill(ratios, 1);
    }

    void remove(double value) {
        count--;
        sum = count == 0 ? 0 : sum - value;
    }

    /** Counts a shader's value, beside the one that it had last or NaN. */
    void add(ShaderHistory shader, int from, double last, double value) {
        count++;
        sum += value;
        if (Double.isNaN(last)) {
            tonight.newCount++;
            tonight.newSum += value;
            return;
        }
        tonight.delta += value - last;
        if (statistic.worsening(value - last) > 0) {
            tonight.hurt++;
            int place = tonight.worst.size();
            while (place > 0 && tonight.worst.get(place - 1).size() < Math.abs(value - last)) {
                place--;
            }
            if (place < SHADERS_KEPT) {
                tonight.worst.add(place, new ShaderStep(shader, from, new Change(last, value)));
                tonight.worst
                        .subList(Math.min(SHADERS_KEPT, tonight.worst.size()), tonight.worst.size())
                        .clear();
            }
        }
    }

    void endNight(int night) {
        sums[night] = count == 0 ? Double.NaN : exact(sum);
        ratios[night] = ratios[Math.max(0, night - 1)];
        amounts[night] = amounts[Math.max(0, night - 1)];
        if (count > tonight.newCount) {
            Change step = new Change(exact(sum - tonight.newSum - tonight.delta), exact(sum - tonight.newSum));
            steps[night] = step;
            if (step.moved()) {
                chain(night, step);
            }
        }
        tonight = new Tonight();
    }

    private void chain(int night, Change step) {
        moved = true;
        relative &= step.before() > 0 && step.after() > 0;
        ratios[night] *= step.after() / step.before();
        amounts[night] += step.delta();
        openSteps = OpenStep.after(openSteps, night - 1, night, step, statistic.worsening(step.delta()), leastPercent);
        if (openSteps != null && openSteps.night == night) {
            hurtByNight.put(night, new Hurt(tonight.hurt, tonight.worst));
        }
    }

    /** Without the error that a running sum of fractions gathers. */
    private static double exact(double sum) {
        return sum == Math.rint(sum) ? sum : Math.rint(sum * 1e6) / 1e6;
    }

    public TrackedStatistic statistic() {
        return statistic;
    }

    public boolean moved() {
        return moved;
    }

    /** False for a sum that has been zero, such as spills, whose steps have no ratio to chain. */
    public boolean isRelative() {
        return relative;
    }

    /** The sum over all the run's shaders that have the statistic, or NaN if none has. */
    public double sum(int night) {
        return sums[night];
    }

    /** The chained change since the first run: as a percentage, or in the statistic's own unit. */
    public double chained(int night, boolean asPercent) {
        return Figures.rounded(asPercent ? (ratios[night] - 1) * 100 : amounts[night]);
    }

    public String chainedText(int night) {
        return relative ? Figures.signedPercent(chained(night, true)) : Figures.signed(chained(night, false));
    }

    /** The sums of the step that led to a run, or null if there was nothing to compare. */
    public @Nullable Change step(int night) {
        return steps[night];
    }

    List<OpenStep> open() {
        List<OpenStep> open = new ArrayList<>();
        for (OpenStep step = openSteps; step != null; step = step.older) {
            if (step.isOpen(leastPercent)) {
                open.add(step);
            }
        }
        return open;
    }

    Hurt hurt(int night) {
        return hurtByNight.getOrDefault(night, new Hurt(0, List.of()));
    }

    /** The nights whose step stands out: regressions that are still open, and then the others, each largest first. */
    public int[] marked(int limit) {
        double[] sizes = Arrays.stream(steps)
                .mapToDouble(step -> step == null ? 0 : Math.min(Math.abs(step.percent()), 1e6))
                .toArray();
        double usual = Arrays.stream(sizes).sorted().toArray()[sizes.length / 2];
        double threshold = Math.min(LARGE_PERCENT, Math.max(VISIBLE_PERCENT, TIMES_USUAL * usual));
        int[] large = IntStream.range(0, sizes.length)
                .filter(night -> sizes[night] >= threshold)
                .toArray();
        open().forEach(step -> sizes[step.night] += 1e6);
        return Ranking.top(large, night -> sizes[night], limit);
    }
}
