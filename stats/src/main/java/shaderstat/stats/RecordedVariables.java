package shaderstat.stats;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * What a run records of the variables that a driver was given. Any of them may hold a credential, and no rule can tell
 * which, so only the values of known driver settings are kept.
 */
public final class RecordedVariables {
    private static final Pattern KNOWN = Pattern.compile(Resources.text(RecordedVariables.class, "driver-settings.txt")
            .replaceAll("#.*", "")
            .strip()
            .replaceAll("\\s+", "|"));

    /** Enough to tell that a value differed, all but once in 4,096 times, and too little to tell what it was. */
    private static final int MARK_BITS = 12;

    private static final Pattern HIDDEN = Pattern.compile("<hidden \\p{XDigit}+>|<redacted>");

    private RecordedVariables() {}

    /** A sorted copy in which each value that is not a known setting's gives way to a mark. */
    static Map<String, String> toRecord(Map<String, String> environment) {
        Map<String, String> recorded = new TreeMap<>(environment);
        recorded.replaceAll((name, value) -> KNOWN.matcher(name).matches() || isHidden(value) ? value : mark(value));
        return Collections.unmodifiableMap(recorded);
    }

    /** The variables to compile with again. A hidden one is left out, unless {@code current} has it with that value. */
    public static Map<String, String> restore(Map<String, String> recorded, Map<String, String> current) {
        Map<String, String> restored = new TreeMap<>();
        recorded.forEach((name, value) -> {
            String now = current.get(name);
            if (!isHidden(value)) {
                restored.put(name, value);
            } else if (now != null && mark(now).equals(value)) {
                restored.put(name, now);
            }
        });
        return restored;
    }

    /** A variable as a report shows it: with no mark, and no folder of the machine that made it. */
    public static String shown(String name, @Nullable String value) {
        if (value == null) {
            return "unset";
        }
        return KNOWN.matcher(name).matches() && !isHidden(value) ? AbsolutePaths.shorten(value) : "<hidden>";
    }

    /** For a variable that differs between two runs; null stands for unset. */
    public static String change(String name, @Nullable String before, @Nullable String after) {
        String old = shown(name, before);
        return name + ": " + (old.equals(shown(name, after)) ? "another value" : old + " -> " + shown(name, after));
    }

    private static boolean isHidden(String value) {
        return HIDDEN.matcher(value).matches();
    }

    private static String mark(String value) {
        CRC32 crc = new CRC32();
        crc.update(value.getBytes(StandardCharsets.UTF_8));
        return "<hidden " + Long.toHexString(crc.getValue() >>> (Integer.SIZE - MARK_BITS)) + ">";
    }
}
