package shaderstat.harness.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.passes.Option;
import shaderstat.passes.revision.Options;
import shaderstat.passes.revision.Revision;
import shaderstat.stats.InputException;

/**
 * Every combination of some options' values.
 *
 * @param revisions the base with each combination applied, the last option changing fastest; and then the base itself,
 *     if it is not among them
 * @param base its place in {@code revisions}
 */
public record Grid(List<Option> options, List<Revision> revisions, int base) {
    private static final int MAX_POINTS = 256;

    /** Takes settings of the form {@code KEY=A,B,C}. */
    public static Grid of(Revision base, List<String> settings) {
        Map<Option, Set<Long>> axes = axes(settings);
        List<Revision> revisions = List.of(base);
        for (Map.Entry<Option, Set<Long>> axis : axes.entrySet()) {
            if ((long) revisions.size() * axis.getValue().size() > MAX_POINTS) {
                throw new InputException("--set: the sweep is past the limit of " + MAX_POINTS + " combinations");
            }
            List<Revision> grown = new ArrayList<>();
            for (Revision revision : revisions) {
                for (long value : axis.getValue()) {
                    grown.add(
                            revision.with(List.of(axis.getKey().name() + "=" + Options.format(axis.getKey(), value))));
                }
            }
            revisions = grown;
        }
        List<Revision> all = new ArrayList<>(revisions);
        int place = revisions.stream().map(Revision::options).toList().indexOf(base.options());
        if (place < 0) {
            all.add(base);
        }
        return new Grid(List.copyOf(axes.keySet()), all, place < 0 ? revisions.size() : place);
    }

    private static Map<Option, Set<Long>> axes(List<String> settings) {
        Map<Option, Set<Long>> axes = new LinkedHashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new InputException("--set " + setting + ": expected KEY=VALUE,VALUE,...");
            }
            Option option = Options.named(parts[0].strip(), "--set");
            for (String value : parts[1].split(",", -1)) {
                axes.computeIfAbsent(option, key -> new LinkedHashSet<>())
                        .add(Options.parse(option, value.strip(), "--set"));
            }
        }
        return axes;
    }

    /** The swept options' values in one of the revisions. */
    List<String> values(int point) {
        Revision revision = revisions.get(point);
        return options.stream()
                .map(option -> Options.format(option, option.valueIn(revision.options())))
                .toList();
    }
}
