package shaderstat.reports.dashboard;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.trend.ShaderHistory;

/**
 * Where each file of the site is, from its top. All but the front page and the page of shaders are one folder down, so
 * one prefix takes any page to the top. An address depends only on names, so a link stays good as nights are added.
 */
final class SiteAddresses {
    static final String FRONT_PAGE = "index.html";
    static final String SHADERS_PAGE = "shaders.html";
    static final String FRONT_CSV = "data/trends.csv";
    static final String UP = "../";

    private static final Pattern UNSAFE = Pattern.compile("[^a-z0-9]+");
    private static final int MAX_READABLE_CHARS = 48;
    private static final int DIGEST_CHARS = 13;

    private SiteAddresses() {}

    /** Of a track, or of one of its apps. */
    static String page(Track track, @Nullable String app) {
        return (app == null ? "tracks/" : "apps/") + slug(track, app) + ".html";
    }

    static String csv(Track track, @Nullable String app) {
        return "data/" + slug(track, app) + ".csv";
    }

    static String report(Track track, int from, int night) {
        String since = from == night - 1 ? "" : "\0" + track.nights().get(from).name();
        return "reports/" + nightSlug(track, night, since) + ".html";
    }

    /** Says what a report was made from. */
    static String stamp(String report) {
        return "steps/" + report.replace('/', '-') + ".txt";
    }

    /** The start of the names of a night's files of changed shaders, each of which ends in its number and {@code .js}. */
    static String changes(Track track, int night) {
        return "changes/" + nightSlug(track, night, "") + "-";
    }

    static String shaderIndex(Track track) {
        return "data/" + slug(track, null) + "-shaders.js";
    }

    static String shader(Track track, ShaderHistory shader) {
        return shaders(track) + "&shader=" + encoded(shader.identity().fullName());
    }

    static String failingShaders(Track track) {
        return shaders(track) + "&failing=1";
    }

    private static String shaders(Track track) {
        return SHADERS_PAGE + "#track=" + slug(track, null);
    }

    /** The id of a statistic's chart on a page. */
    static String chart(String statisticKey) {
        return "chart-" + encoded(statisticKey).replace('%', '_');
    }

    static String slug(Track track, @Nullable String app) {
        return app == null
                ? slug(track.shortName(), track.id())
                : slug(PageScope.appName(app) + " " + track.shortName(), track.id() + "\0" + app);
    }

    private static String nightSlug(Track track, int night, String more) {
        String name = track.nights().get(night).name();
        return slug(name, track.id() + "\0" + name + more);
    }

    /** A file name that is safe everywhere, and distinct even where the file system ignores letter case. */
    private static String slug(String name, String identity) {
        String readable = UNSAFE.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("-");
        return readable.substring(0, Math.min(readable.length(), MAX_READABLE_CHARS)) + "-"
                + digest(identity).substring(0, DIGEST_CHARS);
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "");
    }
}
