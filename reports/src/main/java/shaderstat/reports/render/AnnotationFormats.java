package shaderstat.reports.render;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import shaderstat.reports.page.ReportJson;

/** Remarks on a merge request's own lines, in the forms that GitHub and GitLab take. */
final class AnnotationFormats {
    /** GitLab drops a finding that has no place, and this is where the gates are set. */
    private static final String NO_PATH = "shaderstat.toml";

    private AnnotationFormats() {}

    /** Workflow commands, for a job's standard output. */
    static String github(List<LineAnnotation> annotations) {
        StringBuilder commands = new StringBuilder();
        for (LineAnnotation each : annotations) {
            String place = each.path().isEmpty()
                    ? ""
                    : "file=" + property(each.path()) + ",line=" + each.first() + ",endLine=" + each.last() + ",";
            String message =
                    each.message().stream().map(AnnotationFormats::data).collect(Collectors.joining("%0A"));
            commands.append("::" + each.level().name().toLowerCase(Locale.ROOT) + " " + place + "title="
                    + property(each.title()) + "::" + message + "\n");
        }
        return commands.toString();
    }

    /** No line break survives, so a name cannot start a command of its own. */
    private static String data(String text) {
        return Text.printable(text).replace("%", "%25");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }

    /** A Code Quality report. GitLab shows only one of the findings that share a fingerprint. */
    static ArrayNode codeQuality(List<LineAnnotation> annotations) {
        ArrayNode findings = ReportJson.MAPPER.createArrayNode();
        for (LineAnnotation each : annotations) {
            String severity =
                    switch (each.level()) {
                        case NOTICE -> "info";
                        case WARNING -> "minor";
                        case ERROR -> "critical";
                    };
            findings.addObject()
                    .put("description", each.title() + ": " + String.join(" | ", each.message()))
                    .put("check_name", "shaderstat")
                    .put(
                            "fingerprint",
                            UUID.nameUUIDFromBytes(each.identity().getBytes(StandardCharsets.UTF_8))
                                    .toString())
                    .put("severity", severity)
                    .putObject("location")
                    .put("path", each.path().isEmpty() ? NO_PATH : each.path())
                    .putObject("lines")
                    .put("begin", each.first())
                    .put("end", each.last());
        }
        return findings;
    }
}
