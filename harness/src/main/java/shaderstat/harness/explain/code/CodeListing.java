package shaderstat.harness.explain.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A listing of our IR, of NIR or of assembly, read just far enough to tell what a line does from how it is numbered. */
final class CodeListing {
    /** An SSA value, in our spelling and in both of NIR's. */
    static final Pattern VALUE = Pattern.compile("%\\d+|\\bssa_\\d+");

    /**
     * Values, variables, blocks, AMD's registers, the encoding after a machine instruction, which repeats them, and
     * NIR's hash of the source, which even a comment changes.
     */
    private static final Pattern NUMBERING = Pattern.compile(
            VALUE + "|\\$\\d+|\\b(?:block_|b|BB|[sv])\\d+\\b|\\b[sv]\\[\\d+:\\d+]|;(?: \\p{XDigit}{8})+\\s*$"
                    + "|^source_(?:blake3|sha1): .*");

    private static final Pattern DEFINITION = Pattern.compile("(" + VALUE + ")\\s+=\\s+(\\S+)");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    final List<String> lines;

    /** Each line without its numbering and layout. */
    final List<String> shapes = new ArrayList<>();

    /** The operation of each line that defines a value, and the shape of any other. */
    final List<String> operations = new ArrayList<>();

    /** For each line, the values that it names, its own included. */
    private final List<List<String>> values = new ArrayList<>();

    private final Map<String, Integer> definitions = new HashMap<>();
    private final Map<Integer, String> defined = new HashMap<>();

    CodeListing(String text) {
        lines = text.lines().toList();
        for (String line : lines) {
            String shape = SPACES.matcher(
                            NUMBERING.matcher(line).replaceAll("#").strip())
                    .replaceAll(" ");
            Matcher definition = DEFINITION.matcher(line);
            boolean defines = definition.find();
            if (defines) {
                definitions.putIfAbsent(definition.group(1), shapes.size());
                defined.put(shapes.size(), definition.group(1));
            }
            shapes.add(shape);
            operations.add(defines ? definition.group(2) : shape);
            values.add(VALUE.matcher(line).results().map(MatchResult::group).toList());
        }
    }

    List<String> valuesOf(int line) {
        return values.get(line);
    }

    /** The line that defines a value, or {@link Alignment#NONE}. */
    int definitionOf(String value) {
        return definitions.getOrDefault(value, Alignment.NONE);
    }

    /** The value that a line defines, or {@code otherwise}. */
    String definedAt(int line, String otherwise) {
        return defined.getOrDefault(line, otherwise);
    }

    /** Keys that also say what each line's operands are, which tells apart the many lines of one shape. */
    List<String> withOperands(List<String> keys) {
        List<String> deeper = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            long hash = keys.get(line).hashCode();
            for (String value : values.get(line)) {
                int definition = definitionOf(value);
                hash = hash * 1_000_003
                        + (definition == Alignment.NONE
                                ? 0
                                : keys.get(definition).hashCode());
            }
            deeper.add(Long.toHexString(hash));
        }
        return deeper;
    }
}
