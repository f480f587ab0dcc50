package shaderstat.passes;

import java.util.List;
import java.util.Map;

/**
 * A named setting of a pass. Its value is always a number: for a choice, the index of the chosen name.
 *
 * @param name such as {@code unroll.max-iterations}
 * @param choices the names of the values, or none for a plain number
 */
public record Option(String name, String summary, long defaultValue, long min, long max, List<String> choices) {
    private static final List<String> BOOLEANS = List.of("false", "true");

    public static Option number(String name, long defaultValue, long min, long max, String summary) {
        return new Option(name, summary, defaultValue, min, max, List.of());
    }

    public static Option flag(String name, boolean defaultValue, String summary) {
        return new Option(name, summary, defaultValue ? 1 : 0, 0, 1, BOOLEANS);
    }

    /** The first choice is the default. */
    public static Option choice(String name, String summary, String... choices) {
        return new Option(name, summary, 0, 0, choices.length - 1, List.of(choices));
    }

    public boolean isFlag() {
        return choices.equals(BOOLEANS);
    }

    /** Its value among values by name, or its default if it is not there. */
    public long valueIn(Map<String, Long> values) {
        Long value = values.get(name);
        return value == null ? defaultValue : value;
    }
}
