package shaderstat.reports.html;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/**
 * A place in an HTML report, as the fragment of a link. report.js reads and writes the same parameters.
 *
 * @param parameters encoded, and joined by {@code &}
 */
public record ReportAddress(String parameters) {
    /** The top of the report. */
    public static final ReportAddress ROOT = new ReportAddress("");

    public ReportAddress gpu(String name) {
        return with("gpu", name);
    }

    public ReportAddress statistic(String name) {
        return with("stat", name);
    }

    public ReportAddress app(String name) {
        return with("app", name);
    }

    /** Takes the full name, {@code app/shader/stage}. */
    public ReportAddress shader(String name) {
        return with("shader", name);
    }

    /** One of the lists of shaders that are in no total: {@code added}, {@code removed} or {@code failing}. */
    public ReportAddress list(String name) {
        return with("at", name);
    }

    private ReportAddress with(String key, String value) {
        String parameter = key + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8);
        return value.isEmpty()
                ? this
                : new ReportAddress(parameters.isEmpty() ? parameter : parameters + "&" + parameter);
    }

    @Override
    public String toString() {
        return "#" + parameters;
    }
}
