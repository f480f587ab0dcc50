package shaderstat.reports.trend;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.trend.ChangedShaders.Identity;

/** One shader through a track's nights, under all its names. Its arrays are indexed by the track's statistics. */
public final class ShaderHistory {
    private static final double[] NO_VALUES = {};

    private Identity identity;
    /** Each earlier name, by the night on which it was given up. */
    private SortedMap<Integer, Identity> formerly = Collections.emptySortedMap();

    private int[] entries = {};
    private int entryCount;
    private String state = ChangedShaders.REMOVED;
    private int failingSince;
    private boolean everCompiled;
    private double[] values = NO_VALUES;
    /** The latest value of each statistic, even if it has none now. */
    private double[] known = NO_VALUES;

    private int lastMeasured;
    private @Nullable OpenStep[] openSteps = {};

    ShaderHistory(Identity identity) {
        this.identity = identity;
    }

    public Identity identity() {
        return identity;
    }

    public Collection<Identity> formerly() {
        return formerly.values();
    }

    public String nameOn(int night) {
        return formerly.tailMap(night + 1).values().stream()
                .findFirst()
                .orElse(identity)
                .fullName();
    }

    /** For each change, its night and then its place among that night's {@link ChangedShaders}. */
    public int[] entries() {
        return Arrays.copyOf(entries, entryCount);
    }

    public boolean isPresent() {
        return !state.equals(ChangedShaders.REMOVED);
    }

    public boolean isFailing() {
        return isPresent() && !state.isEmpty();
    }

    boolean compiles() {
        return state.isEmpty();
    }

    /** The status and reason of one that is failing. */
    String trouble() {
        return state;
    }

    int failingSince() {
        return failingSince;
    }

    boolean everCompiled() {
        return everCompiled;
    }

    double value(int statistic) {
        return statistic < values.length ? values[statistic] : Double.NaN;
    }

    double lastKnown(int statistic) {
        return statistic < known.length ? known[statistic] : Double.NaN;
    }

    /** The night before {@code night} on which the statistic last had a value. */
    int lastMeasured(int statistic, int night) {
        return Double.isNaN(value(statistic)) ? lastMeasured : night - 1;
    }

    @Nullable
    OpenStep openSteps(int statistic) {
        return statistic < openSteps.length ? openSteps[statistic] : null;
    }

    void setOpenSteps(int statistic, int statistics, @Nullable OpenStep newest) {
        if (statistic >= openSteps.length && newest != null) {
            openSteps = Arrays.copyOf(openSteps, statistics);
        }
        if (statistic < openSteps.length) {
            openSteps[statistic] = newest;
        }
    }

    void rename(int night, Identity newIdentity) {
        formerly = new TreeMap<>(formerly);
        formerly.put(night, identity);
        identity = newIdentity;
    }

    void update(int night, int entry, String newState, double[] newValues) {
        if (entryCount == entries.length) {
            entries = Arrays.copyOf(entries, 2 * entryCount + 2);
        }
        entries[entryCount++] = night;
        entries[entryCount++] = entry;
        failingSince = isFailing() ? failingSince : night;
        state = newState;
        everCompiled |= compiles();
        double[] latest = newValues;
        for (int i = 0; i < known.length; i++) {
            if (Double.isNaN(newValues[i]) && !Double.isNaN(known[i])) {
                latest = latest == newValues ? newValues.clone() : latest;
                latest[i] = known[i];
                lastMeasured = lastMeasured(i, night);
            }
        }
        known = latest;
        values = newValues;
    }
}
