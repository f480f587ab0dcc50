package shaderstat.stats.importer;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Stages;

/**
 * What an OpenGL driver says of one compiled shader, live or in a log. There are three syntaxes: radeonsi's, nouveau's,
 * and that of all other drivers.
 *
 * <pre>
 * Shader Stats: SGPRS: 16 VGPRS: 8 Code Size: 132 (PS, W64)
 * type: 4, local: 0, gpr: 8, inst: 12
 * FS SIMD8 shader: 12 inst, 42 code size, 0:0 spills:fills, scheduled with mode top-down
 * </pre>
 */
public final class StatisticsLine {
    /** The stage in a line of radeonsi before 2021, which named none. */
    static final String NO_STAGE = "shader";

    static final String AFTER_STAGE = " shader: ";
    static final String RADEONSI = "Shader Stats: ";
    static final String NOUVEAU = "type: ";

    /** By Gallium's numbers for them, as of Mesa 22.3. */
    static final List<String> NOUVEAU_STAGES = List.of("VS", "TCS", "TES", "GS", "FS", "CS");

    private static final Map<String, String> SHORT_STAGES =
            Map.of("PS", "fs", "BVERT", "binning_vs", "VERTEX_BIN", "binning_vs", "CL", "cs", "KERNEL", "cs");

    private static final String SCHEDULER = "scheduled with mode ";
    private static final int MAX_NAME_CHARS = 80;
    private static final int LEAST_FIGURES_OF_UNKNOWN_SYNTAX = 3;

    private static final Pattern WAVE = Pattern.compile("\\((\\w+), W(\\d+)\\)");
    private static final Pattern PROMOTED = Pattern.compile("Promoted (\\d+) constants");
    private static final Pattern COMPACTED = Pattern.compile("compacted (\\d+) to (\\d+) bytes\\.?");
    private static final Pattern ANY_FIGURE = Pattern.compile("[,:] \\d++ \\p{Alpha}|\\p{Alpha}[:=] ?\\d++(?=[, ]|$)");

    private final Map<String, Number> figures = new LinkedHashMap<>();
    private final List<String> unread = new ArrayList<>();
    private String stage = NO_STAGE;
    private String schedulerMode = "";

    private StatisticsLine() {}

    /** Null for a message that does not look like statistics. */
    public static @Nullable StatisticsLine parse(String message) {
        String text = message.strip();
        StatisticsLine line = new StatisticsLine();
        int stageEnd = text.indexOf(AFTER_STAGE);
        if (text.startsWith(RADEONSI)) {
            line.readRadeonsi(text.substring(RADEONSI.length()));
        } else if (text.startsWith(NOUVEAU) && startsWithDigit(text, NOUVEAU.length())) {
            line.readNouveau(text.substring(NOUVEAU.length()));
        } else if (stageEnd > 0) {
            line.stage = text.substring(0, stageEnd);
            line.readUsual(text.substring(stageEnd + AFTER_STAGE.length()));
            // A compiler's complaint may name a stage too.
            return line.figures.isEmpty() && !startsWithDigit(text, stageEnd + AFTER_STAGE.length()) ? null : line;
        } else if (ANY_FIGURE.matcher(text).results().count() >= LEAST_FIGURES_OF_UNKNOWN_SYNTAX) {
            line.unread.add(text);
        } else {
            return null;
        }
        return line;
    }

    /** A driver's name for a stage as runs have it: {@code fs} for {@code PS}, {@code FRAG} and the like. */
    public static String shortStage(String printed) {
        String name = printed.replace("MESA_SHADER_", "");
        return SHORT_STAGES.getOrDefault(name, Stages.shortName(name));
    }

    /** As the driver printed it. */
    public String stage() {
        return stage;
    }

    /** In the driver's order and under the names that Mesa's scripts print: a {@link Long} or a {@link Double} each. */
    public Map<String, Number> figures() {
        return figures;
    }

    /** Empty except on Intel. */
    public String schedulerMode() {
        return schedulerMode;
    }

    /** The parts that were not understood, which the caller must not pass over in silence. */
    public List<String> unread() {
        return unread;
    }

    private void readUsual(String text) {
        for (String item : items(text)) {
            if (!(readValueFirst(item) || readIntelRemark(item))) {
                unread.add(item);
            }
        }
    }

    /** As in "42 code size" and "3:4 spills:fills". */
    private boolean readValueFirst(String item) {
        int space = item.indexOf(' ');
        String[] values = item.substring(0, Math.max(space, 0)).split(":", -1);
        String[] names = item.substring(space + 1).split(":", -1);
        boolean read = names.length == values.length;
        for (int i = 0; read && i < names.length; i++) {
            read = add(names[i], values[i]);
        }
        return read;
    }

    private boolean readIntelRemark(String item) {
        if (item.startsWith(SCHEDULER)) {
            schedulerMode = item.substring(SCHEDULER.length());
            return true;
        }
        Matcher promoted = PROMOTED.matcher(item);
        if (promoted.matches()) {
            return add("promoted constants", promoted.group(1));
        }
        Matcher compacted = COMPACTED.matcher(item);
        return compacted.matches()
                && add("uncompacted bytes", compacted.group(1))
                && add("compacted bytes", compacted.group(2));
    }

    private void readNouveau(String text) {
        List<String> items = items(text);
        String type = items.get(0);
        int number = type.length() == 1 ? type.charAt(0) - '0' : NOUVEAU_STAGES.size();
        stage = number < NOUVEAU_STAGES.size() ? NOUVEAU_STAGES.get(number) : type;
        for (String item : items.subList(1, items.size())) {
            int colon = item.indexOf(": ");
            if (colon < 0 || !add(item.substring(0, colon), item.substring(colon + 2))) {
                unread.add(item);
            }
        }
    }

    /** Only a space parts a value from the next name, and in some versions a comma too. */
    private void readRadeonsi(String text) {
        int from = 0;
        for (int colon = text.indexOf(": "); colon >= 0; colon = text.indexOf(": ", from)) {
            int space = text.indexOf(' ', colon + 2);
            int end = space < 0 ? text.length() : space;
            int valueEnd = text.charAt(end - 1) == ',' ? end - 1 : end;
            if (!add(text.substring(from, colon), text.substring(colon + 2, valueEnd))) {
                unread.add(text.substring(from, end).strip());
            }
            from = end;
        }
        String rest = text.substring(from).strip();
        Matcher wave = WAVE.matcher(rest);
        if (wave.matches()) {
            stage = wave.group(1);
            add("Subgroup size", wave.group(2));
        } else if (!rest.isEmpty()) {
            unread.add(rest);
        }
    }

    private boolean add(String printedName, String text) {
        String name = printedName.strip();
        Number value = number(text);
        return value != null
                && isName(name)
                && figures.putIfAbsent(name.equals("inst") ? "instructions" : name, value) == null;
    }

    /** Where two threads printed at once, the next line's path or figures would pass for the end of a name. */
    private static boolean isName(String name) {
        for (int at = name.indexOf(' '); at >= 0; at = name.indexOf(' ', at + 1)) {
            if (startsWithDigit(name, at + 1) || name.startsWith("- ", at + 1)) {
                return false;
            }
        }
        return !name.isEmpty() && name.length() <= MAX_NAME_CHARS && !startsWithDigit(name, 0);
    }

    /** A program wrote it, so a point is a decimal point. A whole number may be a hash, and need all 64 bits. */
    private static @Nullable Number number(String text) {
        try {
            return Long.parseUnsignedLong(text);
        } catch (NumberFormatException notWhole) {
            SpelledNumber number = SpelledNumber.parse(text);
            return number == null ? null : (Number) number.value();
        }
    }

    private static boolean startsWithDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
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
}
