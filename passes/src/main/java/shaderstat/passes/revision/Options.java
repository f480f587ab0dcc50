package shaderstat.passes.revision;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.stats.InputException;

/** Every option that a revision can set, and how their values are written. */
public final class Options {
    /** By name: those that the passes declare, and {@code PASS.enabled} for each pass. */
    public static final Map<String, Option> ALL = all();

    private Options() {}

    private static Map<String, Option> all() {
        Map<String, Option> all = new TreeMap<>();
        for (Pass pass : Passes.ALL) {
            Option enabled = Step.Run.of(pass).enabled();
            all.put(enabled.name(), enabled);
            for (Option option : pass.options()) {
                all.put(option.name(), option);
            }
        }
        return Collections.unmodifiableMap(all);
    }

    /** Whether it is one of the {@code PASS.enabled} options. */
    public static boolean isSwitch(Option option) {
        return option.name().endsWith(Step.Run.SWITCH_SUFFIX);
    }

    /** {@code place} is where the user wrote it, for messages. */
    public static Option named(String name, String place) {
        Option option = ALL.get(name);
        if (option == null) {
            throw new InputException(place + ": unknown option '" + name + "'", name, ALL.keySet());
        }
        return option;
    }

    public static long parse(Option option, String text, String place) {
        if (!option.choices().isEmpty()) {
            for (int choice = 0; choice < option.choices().size(); choice++) {
                if (option.choices().get(choice).equalsIgnoreCase(text)) {
                    return choice;
                }
            }
            throw new InputException(
                    place + ": " + option.name() + " cannot be '" + text + "'", text, option.choices());
        }
        try {
            long value = Long.parseLong(text);
            if (value >= option.min() && value <= option.max()) {
                return value;
            }
        } catch (NumberFormatException e) {
            // Refused below, in the same words as a number out of range.
        }
        throw new InputException(place + ": " + option.name() + " takes a whole number from " + option.min() + " to "
                + option.max() + ", not '" + text + "'");
    }

    public static String format(Option option, long value) {
        return option.choices().isEmpty()
                ? Long.toString(value)
                : option.choices().get((int) value);
    }
}
