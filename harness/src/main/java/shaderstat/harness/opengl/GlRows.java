package shaderstat.harness.opengl;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.driver.DriverRefusal;
import shaderstat.harness.opengl.child.GlReply;
import shaderstat.stats.Stages;
import shaderstat.stats.Status;
import shaderstat.stats.importer.StatisticsLine;

/** Makes rows of the messages that a driver sends while it links. */
final class GlRows {
    private static final String LISTING = "Compiler output";
    private static final String COMPILE_TIME = "CompileTime";

    /** The prefix of Mesa's log, and a hash that would differ after any edit. */
    private static final Pattern NOISE = Pattern.compile("(?m)^(?:MESA: info: |source_blake3: .*\n)");

    private GlRows() {}

    /** Variants of a stage are numbered, as in a log. */
    static Map<String, DriverExecutable> byStage(GlReply.Linked linked) throws DriverRefusal {
        Map<String, DriverExecutable> rows = new LinkedHashMap<>();
        Map<String, Integer> variants = new HashMap<>();
        StringBuilder printed = new StringBuilder();
        String listing = "";
        long microseconds = 0;
        for (GlReply.Message message : linked.messages()) {
            printed.append(message.printed());
            microseconds += message.microseconds();
            StatisticsLine line = StatisticsLine.parse(message.text());
            if (line == null) {
                // radeonsi sends its assembly as messages, a line each.
                printed.append(message.text()).append('\n');
                continue;
            }
            if (!line.unread().isEmpty()) {
                // A gate would otherwise pass a figure that it never saw.
                throw new DriverRefusal(
                        Status.FAILED, "'" + line.unread().get(0) + "' in the driver's statistics is not understood");
            }
            // A driver prints a stage's code just before its statistics, but zink compiles every stage first.
            listing = printed.isEmpty() ? listing : NOISE.matcher(printed).replaceAll("");
            printed.setLength(0);
            String stage = StatisticsLine.shortStage(line.stage());
            Map<String, Number> figures = new LinkedHashMap<>(line.figures());
            figures.put(COMPILE_TIME, microseconds);
            microseconds = 0;
            Map<String, String> listings = listing.isEmpty() ? Map.of() : Map.of(LISTING, listing);
            rows.put(
                    Stages.numbered(stage, variants.merge(stage, 1, Integer::sum)),
                    new DriverExecutable(line.stage(), 0, figures, listings, line.schedulerMode()));
        }
        return rows;
    }

    /** Whether a row, such as {@code binning_vs} or {@code fs_simd16}, has the code of a stage in it. */
    static boolean isMadeOf(String row, String stage) {
        for (String word : row.split("[_\\d#]", -1)) {
            if (word.equals(stage)) {
                return true;
            }
        }
        return false;
    }
}
