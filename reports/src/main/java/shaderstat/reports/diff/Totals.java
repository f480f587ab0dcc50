package shaderstat.reports.diff;

import java.math.BigDecimal;
import java.math.MathContext;
import shaderstat.stats.Column;
import shaderstat.stats.Statistic.Direction;

/**
 * One statistic summed over some shaders. A shader that lacks it in either run is in neither sum. Where neither way is
 * better, a fall counts as helped.
 */
public final class Totals {
    /** Far above any real figure, and far below where arithmetic on the sums would overflow. */
    static final double LARGEST_SUM = 1e30;

    /** Adding a million fractions leaves noise below this, which must not pass for a change. */
    private static final MathContext TRUSTED_DIGITS = new MathContext(11);

    private final Direction direction;
    private int counted;
    private int inOneRunOnly;
    private double unchanged;
    private double unchangedInAffected;
    private final MovedShaders fell = new MovedShaders();
    private final MovedShaders rose = new MovedShaders();

    /** The shaders that moved one way. */
    private static final class MovedShaders {
        int count;
        double before;
        double after;

        void add(int shaders, double sumBefore, double sumAfter) {
            count += shaders;
            before += sumBefore;
            after += sumAfter;
        }

        double magnitude() {
            return Math.abs(before) + Math.abs(after);
        }
    }

    public Totals(Direction direction) {
        this.direction = direction;
    }

    /** Adds the pairs of an app. This is the loop that a large comparison spends its time in. */
    void add(Column before, Column after, Matching matching, boolean[] affected, App app) {
        int[] beforeRows = matching.beforeRows;
        int[] afterRows = matching.afterRows;
        for (int pair = app.from(), end = app.to(); pair < end; pair++) {
            double old = before.value(beforeRows[pair]);
            double now = after.value(afterRows[pair]);
            if (old == now) {
                counted++;
                unchanged += old;
                unchangedInAffected += affected[pair] ? old : 0;
            } else if (now < old || now > old) {
                counted++;
                (now < old ? fell : rose).add(1, old, now);
            } else if (Double.isNaN(old) != Double.isNaN(now)) {
                inOneRunOnly++;
            }
        }
    }

    public void add(Totals other) {
        counted += other.counted;
        inOneRunOnly += other.inOneRunOnly;
        unchanged += other.unchanged;
        unchangedInAffected += other.unchangedInAffected;
        fell.add(other.fell.count, other.fell.before, other.fell.after);
        rose.add(other.rose.count, other.rose.before, other.rose.after);
    }

    boolean isWithinLimit() {
        return Math.abs(unchanged) + fell.magnitude() + rose.magnitude() < LARGEST_SUM;
    }

    /** How many shaders are in the sums. */
    public int counted() {
        return counted;
    }

    /** How many shaders have the statistic in one run only. */
    int inOneRunOnly() {
        return inOneRunOnly;
    }

    /** The sums over every shader. */
    public Change all() {
        return plusUnchanged(unchanged);
    }

    /** The sums over the affected shaders, those in which only other statistics moved included. */
    public Change affected() {
        return plusUnchanged(unchangedInAffected);
    }

    /** The sums over the shaders in which this statistic moved. */
    public Change changed() {
        return plusUnchanged(0);
    }

    private Change plusUnchanged(double sum) {
        return new Change(rounded(sum + fell.before + rose.before), rounded(sum + fell.after + rose.after));
    }

    private static double rounded(double sum) {
        return sum == Math.rint(sum)
                ? sum
                : new BigDecimal(sum).round(TRUSTED_DIGITS).doubleValue();
    }

    public int helped() {
        return helpedGroup().count;
    }

    public int hurt() {
        return hurtGroup().count;
    }

    /** Whether any shader moved, even if the moves cancel. */
    public boolean anyChanged() {
        return fell.count + rose.count > 0;
    }

    /** What one of these sums would have done had only the helped shaders moved. */
    public Change helpedPart(Change sums) {
        return part(sums, helpedGroup());
    }

    /** What one of these sums would have done had only the hurt shaders moved. */
    public Change hurtPart(Change sums) {
        return part(sums, hurtGroup());
    }

    private static Change part(Change sums, MovedShaders group) {
        return new Change(sums.before(), rounded(sums.before() + group.after - group.before));
    }

    private MovedShaders helpedGroup() {
        return direction == Direction.HIGHER ? rose : fell;
    }

    private MovedShaders hurtGroup() {
        return direction == Direction.HIGHER ? fell : rose;
    }
}
