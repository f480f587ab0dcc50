package shaderstat.reports.trend;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counts and trends of one app of a track, or of all its shaders. */
public final class ShaderGroup {
    /** The least step for the worse, as a percentage, that is a regression of a total and of an app. */
    public static final double TOTAL_PERCENT = 0.05;

    public static final double APP_PERCENT = 0.25;

    private final @Nullable String app;
    private final int nights;
    private final List<Trend> trends = new ArrayList<>();
    private final List<Counts> counts = new ArrayList<>();
    private Counts tonight = new Counts();

    /** Of shaders, on one night. */
    public static final class Counts {
        public int shaders;
        public int failing;
        public int added;
        public int removed;
        public int affected;
        public int newlyFailing;
    }

    /** For a group that is first met on night {@code first} of {@code nights}. */
    ShaderGroup(@Nullable String app, int first, int nights) {
        this.app = app;
        this.nights = nights;
        while (counts.size() < first) {
            counts.add(new Counts());
        }
    }

    /** Null for the whole track. */
    public @Nullable String app() {
        return app;
    }

    /** In the order of the track's statistics. */
    public List<Trend> trends() {
        return trends;
    }

    public @Nullable Trend trend(String key) {
        return trends.stream()
                .filter(trend -> trend.statistic().key().equals(key))
                .findFirst()
                .orElse(null);
    }

    public Counts counts(int night) {
        return counts.get(night);
    }

    Counts tonight() {
        return tonight;
    }

    void track(List<TrackedStatistic> statistics) {
        while (trends.size() < statistics.size()) {
            trends.add(new Trend(statistics.get(trends.size()), nights, app == null ? TOTAL_PERCENT : APP_PERCENT));
        }
    }

    /** Takes out a shader as it has been. */
    void remove(ShaderHistory shader) {
        tonight.shaders--;
        tonight.failing -= shader.isFailing() ? 1 : 0;
        for (int i = 0; i < trends.size(); i++) {
            if (!Double.isNaN(shader.value(i))) {
                trends.get(i).remove(shader.value(i));
            }
        }
    }

    /** Counts a shader's new state, before its history has taken that in. */
    void add(ShaderHistory shader, boolean compiles, double[] values) {
        tonight.shaders++;
        tonight.failing += compiles ? 0 : 1;
        tonight.added += shader.isPresent() ? 0 : 1;
        tonight.newlyFailing += !compiles && !shader.isFailing() ? 1 : 0;
        for (int i = 0; i < values.length; i++) {
            if (!Double.isNaN(values[i])) {
                trends.get(i).add(shader, shader.lastMeasured(i, counts.size()), shader.lastKnown(i), values[i]);
            }
        }
    }

    void endNight() {
        trends.forEach(trend -> trend.endNight(counts.size()));
        Counts next = new Counts();
        next.shaders = tonight.shaders;
        next.failing = tonight.failing;
        tonight.added = counts.isEmpty() ? 0 : tonight.added;
        counts.add(tonight);
        tonight = next;
    }
}
