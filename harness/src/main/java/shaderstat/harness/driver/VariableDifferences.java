package shaderstat.harness.driver;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.runner.Batches;
import shaderstat.stats.InputException;
import shaderstat.stats.RecordedVariables;
import shaderstat.stats.RunInfo;

/** The variables that two runs of one driver differ in. Each flag of a list such as ACO_DEBUG counts by itself. */
public final class VariableDifferences implements Differences {
    private static final Pattern FLAGS = Pattern.compile(".*_(DEBUG|PERFTEST|EXPERIMENTAL|SKIP)");

    /** {@code flag} is null where the whole value changes. */
    private record Difference(String variable, @Nullable String flag) {}

    private final DriverChoice before;
    private final Map<String, String> after;
    private final Function<List<DriverChoice>, Backend> open;
    private final List<Difference> differences = new ArrayList<>();

    private VariableDifferences(
            DriverChoice before, Map<String, String> after, Function<List<DriverChoice>, Backend> open) {
        this.before = before;
        this.after = after;
        this.open = open;
    }

    public static Differences between(RunInfo before, RunInfo after, Function<List<DriverChoice>, Backend> open) {
        String driver = RunInfo.Compiler.DRIVER_FINGERPRINT;
        if (!Objects.equals(
                before.compiler().settings().get(driver),
                after.compiler().settings().get(driver))) {
            throw new InputException(
                    "'" + before.name() + "' and '" + after.name()
                            + "' are of two builds of the driver; 'shaderstat series --first-bad' searches the commits between them");
        }
        VariableDifferences found =
                new VariableDifferences(DriverSettings.of(before.compiler()).choice(), variables(after), open);
        found.find(variables(before));
        return found;
    }

    private static Map<String, String> variables(RunInfo run) {
        Map<String, String> known = DriverSettings.of(run.compiler()).choice().variables();
        for (String name : run.compiler().environment().keySet()) {
            if (!known.containsKey(name)) {
                throw new InputException("'" + run.name() + "' does not record the value of " + name
                        + ", which is no known driver setting; set it in the environment as it was");
            }
        }
        return known;
    }

    private void find(Map<String, String> old) {
        Set<String> names = new TreeSet<>(old.keySet());
        names.addAll(after.keySet());
        for (String name : names) {
            if (FLAGS.matcher(name).matches()) {
                Stream.concat(flags(old, name).stream(), flags(after, name).stream())
                        .filter(flag -> flags(old, name).contains(flag)
                                != flags(after, name).contains(flag))
                        .forEach(flag -> differences.add(new Difference(name, flag)));
            } else if (!Objects.equals(old.get(name), after.get(name))) {
                differences.add(new Difference(name, null));
            }
        }
    }

    private static Set<String> flags(Map<String, String> variables, String name) {
        Set<String> flags =
                new LinkedHashSet<>(List.of(variables.getOrDefault(name, "").split("[,\\s]+", -1)));
        flags.remove("");
        return flags;
    }

    @Override
    public int count() {
        return differences.size();
    }

    @Override
    public String describe(int index) {
        String name = differences.get(index).variable;
        String flag = differences.get(index).flag;
        if (flag != null) {
            return name + (flags(after, name).contains(flag) ? ": add " : ": remove ") + flag;
        }
        return RecordedVariables.change(name, before.variables().get(name), after.get(name));
    }

    @Override
    public Backend open(List<BitSet> sets) {
        return open.apply(sets.stream().map(this::apply).toList());
    }

    @Override
    public int batchSize() {
        return Batches.OF_DRIVERS;
    }

    private DriverChoice apply(BitSet chosen) {
        Map<String, String> variables = new TreeMap<>(before.variables());
        chosen.stream().mapToObj(differences::get).forEach(difference -> {
            String name = difference.variable;
            if (difference.flag == null) {
                variables.compute(name, (key, old) -> after.get(name));
            } else {
                Set<String> flags = flags(variables, name);
                if (!flags.remove(difference.flag)) {
                    flags.add(difference.flag);
                }
                variables.put(name, String.join(",", flags));
            }
        });
        return new DriverChoice(before.mesa(), before.icd(), before.shim(), variables);
    }
}
