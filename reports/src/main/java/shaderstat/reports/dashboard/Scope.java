package shaderstat.reports.dashboard;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The shaders that a set of trends is over: one app of a track, or with a null app all of them.
 *
 * @param trends by the statistic's key
 */
record Scope(Track track, @Nullable String app, Map<String, Trend> trends) {
    static Scope of(Track track, @Nullable String app) {
        Map<String, Trend> trends = new LinkedHashMap<>();
        track.statistics().forEach((key, move) -> trends.put(key, new Trend(track.nights(), move, app)));
        return new Scope(track, app, trends);
    }

    String title() {
        return app == null ? track.name() : appName(app) + " · " + track.name();
    }

    static String appName(String app) {
        return app.isEmpty() || app.equals(".") ? "(top folder)" : app;
    }
}
