package shaderstat.corpus;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.manifest.Manifest;
import shaderstat.corpus.source.FileKind;

/**
 * A file in a shader language from which no job comes, and which no shader includes.
 *
 * @param name from the root of the corpus
 * @param location as a message names it
 */
public record PassedOver(String name, String location, String reason) {
    private static final int MAX_NAMED = 3;
    private static final String UNUSED_HEADER = "no shader includes it";

    static PassedOver of(String name, String location, FileKind kind) {
        return new PassedOver(
                name,
                location,
                switch (kind) {
                    case HEADER -> UNUSED_HEADER;
                    case FOREIGN_SOURCE ->
                        "no compiler is known for ." + FileKind.extension(name) + "; give a command in [[compiler]]";
                    default ->
                        "no entry point was found, and no shader includes it; name one in " + Manifest.FILE_NAME
                                + ", or exclude the file";
                });
    }

    /** One for each reason. A header that says by its name that it is one loses no shader, and gets none. */
    static List<String> warnings(List<PassedOver> files) {
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        for (PassedOver file : files) {
            byReason.computeIfAbsent(file.reason, reason -> new ArrayList<>()).add(file.location);
        }
        byReason.remove(UNUSED_HEADER);
        List<String> warnings = new ArrayList<>();
        for (Map.Entry<String, List<String>> group : byReason.entrySet()) {
            List<String> names = group.getValue();
            int more = names.size() - MAX_NAMED;
            warnings.add(String.join(", ", more > 0 ? names.subList(0, MAX_NAMED) : names)
                    + (more > 0 ? " and " + more + " more" : "") + ": skipped: " + group.getKey());
        }
        return warnings;
    }
}
