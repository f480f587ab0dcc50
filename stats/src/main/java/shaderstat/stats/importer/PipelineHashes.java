package shaderstat.stats.importer;

import java.util.HexFormat;
import java.util.Locale;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;

/**
 * Notices pipeline hashes that a spreadsheet took for numbers. One that is all digits loses its leading zeros or its
 * last digits, and one with a single {@code e} in it becomes a power of ten. Its shaders would silently match nothing.
 */
final class PipelineHashes {
    /** A number this long is no name that a person chose. */
    private static final int LONG_NUMBER = 12;

    private int whole;
    private int others;
    private long longestNumberLine;
    private String longestNumber = "";

    /** The hash in its usual spelling. */
    String require(String cell, long line) {
        String lower = cell.toLowerCase(Locale.ROOT);
        String hash = check(lower.startsWith("0x") ? lower.substring(2) : lower, line);
        if (!isHex(hash)) {
            throw new InputException(
                    SpelledNumber.parse(cell) != null || cell.startsWith("#")
                            ? damage(cell)
                            : Source.quote(cell) + " is not a pipeline hash");
        }
        return hash;
    }

    /** Takes note of a shader's name, which may be a hash, and returns it. */
    String check(String name, long line) {
        if (name.length() == RunTable.PIPELINE_HASH_DIGITS && isHex(name)) {
            whole++;
        } else if (SpelledNumber.isRounded(name)) {
            throw new InputException(damage(name));
        } else if (name.isEmpty() || !Character.isDigit(name.charAt(0)) || SpelledNumber.parse(name) == null) {
            others++;
        } else if (name.length() > longestNumber.length()) {
            longestNumber = name;
            longestNumberLine = line;
        }
        return name;
    }

    /** A short number is a damaged hash only among hashes. */
    void finish(Source source, boolean hashesExpected) {
        boolean amongHashes = whole > others;
        if (!longestNumber.isEmpty() && (amongHashes || (hashesExpected && longestNumber.length() >= LONG_NUMBER))) {
            throw source.error(longestNumberLine, damage(longestNumber));
        }
    }

    private static String damage(String cell) {
        return "pipeline hash " + Source.quote(cell) + " has been turned into a number by a spreadsheet;"
                + " use the original file, or open it with that column as text";
    }

    private static boolean isHex(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
