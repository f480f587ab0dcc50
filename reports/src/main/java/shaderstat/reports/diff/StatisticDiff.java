package shaderstat.reports.diff;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.Statistic;
import shaderstat.stats.Statistic.Direction;

/** What one statistic did: in total, in each app, and in each pair of a {@link Diff}. */
public final class StatisticDiff {
    private final Column before;
    private final Column after;
    private final Matching matching;
    private final Totals total;
    private final Totals[] byApp;

    private StatisticDiff(Column before, Column after, Matching matching, Totals total, Totals[] byApp) {
        this.before = before;
        this.after = after;
        this.matching = matching;
        this.total = total;
        this.byApp = byApp;
    }

    static StatisticDiff of(Column before, Column after, Matching matching, boolean[] affected, List<App> apps) {
        Statistic statistic = before.statistic();
        Totals total = new Totals(statistic.direction());
        Totals[] byApp = new Totals[apps.size()];
        for (App app : apps) {
            byApp[app.index()] = new Totals(statistic.direction());
            byApp[app.index()].add(before, after, matching, affected, app);
            total.add(byApp[app.index()]);
        }
        if (!total.isWithinLimit()) {
            throw new InputException("the sum of " + statistic.name() + " is past the limit of " + Totals.LARGEST_SUM);
        }
        return new StatisticDiff(before, after, matching, total, byApp);
    }

    public Statistic statistic() {
        return before.statistic();
    }

    public String name() {
        return statistic().name();
    }

    public Direction direction() {
        return statistic().direction();
    }

    /** Whether one way is better than the other. */
    public boolean isJudged() {
        return direction() != Direction.NEITHER;
    }

    public Totals total() {
        return total;
    }

    public Totals in(App app) {
        return byApp[app.index()];
    }

    /** What the grand total did. */
    public Movement outcome() {
        return total.all().outcome(direction());
    }

    /** A pair's figures; either is NaN where its run lacks it. */
    public Change of(int pair) {
        return new Change(before.value(matching.beforeRows[pair]), after.value(matching.afterRows[pair]));
    }

    public boolean changed(int pair) {
        return before.differs(matching.beforeRows[pair], after, matching.afterRows[pair]);
    }

    /** The pairs in which it moved, in name order. */
    public int[] changed() {
        return moved(true, true);
    }

    public int[] helped() {
        return moved(direction() != Direction.HIGHER, direction() == Direction.HIGHER);
    }

    public int[] hurt() {
        return moved(direction() == Direction.HIGHER, direction() != Direction.HIGHER);
    }

    /** The pairs that had it before and lack it after. */
    public int[] missingAfter() {
        return IntStream.range(0, total.inOneRunOnly() > 0 ? matching.afterRows.length : 0)
                .filter(pair -> before.has(matching.beforeRows[pair]) && !after.has(matching.afterRows[pair]))
                .toArray();
    }

    private int[] moved(boolean down, boolean up) {
        int[] pairs = new int[total.helped() + total.hurt()];
        int count = 0;
        for (int pair = 0; pair < matching.beforeRows.length && pairs.length > 0; pair++) {
            double delta = after.value(matching.afterRows[pair]) - before.value(matching.beforeRows[pair]);
            if ((down && delta < 0) || (up && delta > 0)) {
                pairs[count++] = pair;
            }
        }
        return Arrays.copyOf(pairs, count);
    }

    /** The size of a pair's change relative to where it began. Any rise from zero outranks the rest. */
    public double relativeSize(int pair) {
        Change change = of(pair);
        return Math.abs(change.after() - change.before()) / Math.max(Math.abs(change.before()), 1e-12);
    }

    /**
     * The geometric mean of after / before as a percentage change, in which a small shader weighs as much as a large
     * one. It is over the shaders that are above zero in both runs, and NaN if there are none.
     */
    public double geometricMeanPercent() {
        double logSum = 0;
        int count = 0;
        for (int pair = 0; pair < matching.beforeRows.length; pair++) {
            double old = before.value(matching.beforeRows[pair]);
            double now = after.value(matching.afterRows[pair]);
            if (old > 0 && now > 0) {
                // StrictMath, so that every host prints the same digits.
                logSum += old == now ? 0 : StrictMath.log(now / old);
                count++;
            }
        }
        return StrictMath.expm1(logSum / count) * 100;
    }
}
