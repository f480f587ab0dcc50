package shaderstat.stats.importer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One shader's line in a shader-db log, in either syntax.
 *
 * <pre>
 * shaders/a/1.shader_test - FS SIMD8 shader: 12 inst, 0:0 spills:fills, scheduled with mode top-down
 * shaders/a/1.shader_test - type: 1, local: 0, gpr: 8, inst: 12
 * </pre>
 */
record LogLine(String path, String stage, List<Figure> figures, String schedulerMode) {
    private static final String AFTER_PATH = " - ";
    private static final String AFTER_STAGE = " shader: ";
    private static final String NOUVEAU_TYPE = " - type: ";
    private static final List<String> NOUVEAU_STAGES = List.of("VS", "FS", "GS", "TCS", "TES", "CS");
    private static final String SCHEDULER = "scheduled with mode ";

    record Figure(String name, double value) {}

    /** Null for a line that has no figures. */
    static @Nullable LogLine parse(String printed) {
        String text = asLogged(printed);
        int stageEnd = text.indexOf(AFTER_STAGE);
        int pathEnd = text.lastIndexOf(AFTER_PATH, stageEnd - AFTER_PATH.length());
        LogLine line = pathEnd > 0 ? usual(text, pathEnd, stageEnd) : nouveau(text);
        return line == null || line.figures.isEmpty() || line.path.isEmpty() ? null : line;
    }

    /** The time in a line such as {@code Thread 0 took 12.34 seconds and compiled 56 shaders}, or 0. */
    static double threadSeconds(String text) {
        int took = text.indexOf(" took ");
        int from = took + " took ".length();
        int to = text.indexOf(" seconds", from);
        double seconds = text.contains("Thread ") && took >= 0 && to >= 0 ? number(text.substring(from, to)) : 0;
        return Double.isNaN(seconds) ? 0 : seconds;
    }

    /** Without a terminal's colours, and with the dashes and spaces that a word processor replaces. */
    private static String asLogged(String text) {
        String plain = text.indexOf('\033') < 0 ? text : text.replaceAll("\033\\[[0-9;]*[mK]", "");
        return plain.replace('\u00a0', ' ').replace(" \u2013 ", AFTER_PATH).replace(" \u2014 ", AFTER_PATH);
    }

    private static LogLine usual(String text, int pathEnd, int stageEnd) {
        List<Figure> figures = new ArrayList<>();
        String schedulerMode = "";
        for (String item : items(text.substring(stageEnd + AFTER_STAGE.length()))) {
            int space = item.indexOf(' ');
            if (item.startsWith(SCHEDULER)) {
                schedulerMode = item.substring(SCHEDULER.length());
            } else if (space > 0 && space == item.lastIndexOf(' ')) {
                // As in "3:4 spills:fills".
                String[] values = item.substring(0, space).split(":", -1);
                String[] names = item.substring(space + 1).split(":", -1);
                for (int i = 0; i < names.length && names.length == values.length; i++) {
                    add(figures, names[i], values[i]);
                }
            }
        }
        String stage = text.substring(pathEnd + AFTER_PATH.length(), stageEnd);
        return new LogLine(path(text, pathEnd), stage, figures, schedulerMode);
    }

    private static @Nullable LogLine nouveau(String text) {
        int pathEnd = text.indexOf(NOUVEAU_TYPE);
        if (pathEnd <= 0) {
            return null;
        }
        List<String> items = items(text.substring(pathEnd + NOUVEAU_TYPE.length()));
        List<Figure> figures = new ArrayList<>();
        for (String item : items.subList(1, items.size())) {
            int colon = item.indexOf(": ");
            if (colon > 0) {
                add(figures, item.substring(0, colon), item.substring(colon + 2));
            }
        }
        String type = items.get(0);
        int number = type.length() == 1 ? type.charAt(0) - '0' : -1;
        String stage = number >= 0 && number < NOUVEAU_STAGES.size() ? NOUVEAU_STAGES.get(number) : type;
        return new LogLine(path(text, pathEnd), stage, figures, "");
    }

    private static List<String> items(String text) {
        List<String> items = new ArrayList<>();
        int from = 0;
        for (int comma = text.indexOf(", "); comma >= 0; comma = text.indexOf(", ", from)) {
            items.add(text.substring(from, comma).strip());
            from = comma + 2;
        }
        items.add(text.substring(from).strip());
        return items;
    }

    /** The text before the dash, less the time stamp that a CI system puts before each line. A path may have spaces. */
    private static String path(String text, int end) {
        int from = 0;
        boolean hasColon = false;
        for (int at = 0; at < end && "0123456789-:.,+[]TZ ".indexOf(text.charAt(at)) >= 0; at++) {
            hasColon |= text.charAt(at) == ':';
            from = hasColon && text.charAt(at) == ' ' ? at + 1 : from;
        }
        return text.substring(from, end).strip();
    }

    private static void add(List<Figure> figures, String name, String text) {
        double value = number(text);
        if (!name.isEmpty() && !Double.isNaN(value)) {
            figures.add(new Figure(name, value));
        }
    }

    /** A program wrote the log, so a point is a decimal point. */
    private static double number(String text) {
        SpelledNumber number = SpelledNumber.parse(text);
        return number == null ? Double.NaN : number.value();
    }
}
