package shaderstat.harness.sweep;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.passes.Option;
import shaderstat.passes.revision.Options;
import shaderstat.passes.revision.Revision;
import shaderstat.stats.InputException;

/**
 * Every combination of some settings' values. A setting is an option of the revision, or a variable of the driver.
 *
 * @param points a value for each name, the last changing fastest; and then the base, if it is not among them
 * @param base its place in {@code points}
 */
public record Grid(List<String> names, List<List<String>> points, int base) {
    private static final int MAX_POINTS = 256;

    /** An option's name has a dot or a hyphen. */
    private static final Pattern VARIABLE = Pattern.compile("\\w*_\\w*");

    /**
     * Takes settings of the form {@code KEY=A,B,C}. In a variable's value, {@code +} stands for a comma.
     *
     * @param revision with {@code variables}, the base
     */
    public static Grid of(Revision revision, Map<String, String> variables, List<String> settings) {
        Map<String, Set<String>> axes = new LinkedHashMap<>();
        Map<String, String> base = new LinkedHashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new InputException("--set " + setting + ": expected KEY=VALUE,VALUE,...");
            }
            String key = parts[0].strip();
            Option option = isVariable(key) ? null : Options.named(key, "--set");
            String name = option == null ? key : option.name();
            base.put(
                    name,
                    option == null
                            ? variables.getOrDefault(name, "").replace(',', '+')
                            : Options.format(option, option.valueIn(revision.options())));
            for (String value : parts[1].split(",", -1)) {
                axes.computeIfAbsent(name, unused -> new LinkedHashSet<>())
                        .add(
                                option == null
                                        ? value.strip()
                                        : Options.format(option, Options.parse(option, value.strip(), "--set")));
            }
        }
        List<List<String>> points = combinations(axes.values());
        List<String> asItStands = List.copyOf(base.values());
        if (!points.contains(asItStands)) {
            points.add(asItStands);
        }
        return new Grid(List.copyOf(axes.keySet()), points, points.indexOf(asItStands));
    }

    private static List<List<String>> combinations(Collection<Set<String>> axes) {
        List<List<String>> points = List.of(List.of());
        for (Set<String> axis : axes) {
            if ((long) points.size() * axis.size() > MAX_POINTS) {
                throw new InputException("--set: the sweep is past the limit of " + MAX_POINTS + " combinations");
            }
            List<List<String>> grown = new ArrayList<>();
            for (List<String> point : points) {
                axis.forEach(value -> grown.add(
                        Stream.concat(point.stream(), Stream.of(value)).toList()));
            }
            points = grown;
        }
        return new ArrayList<>(points);
    }

    private static boolean isVariable(String name) {
        return VARIABLE.matcher(name).matches();
    }

    public boolean variesDriver() {
        return names.stream().anyMatch(Grid::isVariable);
    }

    Side side(List<String> point) {
        List<String> settings = new ArrayList<>();
        Map<String, String> variables = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            if (isVariable(names.get(i))) {
                variables.put(names.get(i), point.get(i).replace('+', ','));
            } else {
                settings.add(names.get(i) + "=" + point.get(i));
            }
        }
        return new Side(null, settings, new DriverChoice(null, null, null, variables));
    }
}
