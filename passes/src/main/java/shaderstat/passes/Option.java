package shaderstat.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A named setting of a pass. A pass reads it by its own type. Revisions and the cache see every value as a number from
 * {@link #min} to {@link #max}: for a flag or a choice, its place in {@link #choices}.
 */
public sealed interface Option {
    /** Such as {@code unroll.max-iterations}. */
    String name();

    String summary();

    long defaultValue();

    default long min() {
        return 0;
    }

    default long max() {
        return choices().size() - 1L;
    }

    /** The names of the values, or none for a plain number. */
    default List<String> choices() {
        return List.of();
    }

    /** Its value among values by name, or its default if it is not there. */
    default long valueIn(Map<String, Long> values) {
        Long value = values.get(name());
        return value == null ? defaultValue() : value;
    }

    record Limit(String name, long defaultValue, long min, long max, String summary) implements Option {}

    record Flag(String name, boolean onByDefault, String summary) implements Option {
        @Override
        public long defaultValue() {
            return onByDefault ? 1 : 0;
        }

        @Override
        public List<String> choices() {
            return List.of("false", "true");
        }
    }

    /** One of an enum's constants, written in lower case. The first is the default. */
    record Choice<E extends Enum<E>>(String name, List<E> values, String summary) implements Option {
        @Override
        public long defaultValue() {
            return 0;
        }

        @Override
        public List<String> choices() {
            List<String> names = new ArrayList<>();
            for (E value : values) {
                names.add(value.name().toLowerCase(Locale.ROOT));
            }
            return names;
        }
    }
}
