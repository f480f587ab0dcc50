package shaderstat.reports.dashboard;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;

/**
 * Where each file of the site is, from its top. All but the front page's are one folder down, so one prefix takes any
 * page to the top. An address depends only on names, so a link to a night's report stays good.
 */
final class SiteAddresses {
    static final String FRONT_PAGE = "index.html";
    static final String FRONT_CSV = "data/trends.csv";
    static final String UP = "../";

    private static final int MAX_READABLE_CHARS = 48;
    private static final int DIGEST_CHARS = 13;

    private SiteAddresses() {}

    static String page(Scope scope) {
        return (scope.app() == null ? "tracks/" : "apps/") + slug(scope) + ".html";
    }

    static String csv(Scope scope) {
        return "data/" + slug(scope) + ".csv";
    }

    static String nightReport(String run) {
        return "reports/" + slug(run, run) + ".html";
    }

    static String weekReport(String run) {
        return "weeks/" + slug(run, run) + ".html";
    }

    /** Where the {@link NightChange} behind a report is kept. */
    static String summary(String report) {
        return "steps/" + report.replace('/', '-') + ".json";
    }

    private static String slug(Scope scope) {
        return slug(scope.title(), scope.track().id() + (scope.app() == null ? "" : "\0" + scope.app()));
    }

    /** A file name that is safe everywhere, and distinct even where the file system ignores letter case. */
    private static String slug(String name, String identity) {
        String readable = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return readable.substring(0, Math.min(readable.length(), MAX_READABLE_CHARS)) + "-"
                + digest(identity).substring(0, DIGEST_CHARS);
    }

    static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "");
    }
}
