package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;

/** Applies acceptances to one comparison, and remembers which shaders each of them accepted. */
final class AcceptedShaders {
    private final List<Acceptance> acceptances;
    private final Map<Acceptance, Set<String>> accepted = new HashMap<>();

    AcceptedShaders(List<Acceptance> acceptances) {
        this.acceptances = acceptances;
    }

    /** The pairs that the statistic hurt and that are not accepted, in name order. */
    int[] unacceptedHurt(Diff diff, StatisticDiff statistic) {
        List<Acceptance> relevant = acceptances.stream()
                .filter(acceptance -> acceptance.covers(statistic.statistic()))
                .toList();
        if (relevant.isEmpty()) {
            return statistic.hurt();
        }
        return Arrays.stream(statistic.hurt())
                .filter(pair -> {
                    String name = diff.name(pair);
                    for (Acceptance acceptance : relevant) {
                        if (acceptance.matches(name) && acceptance.allows(statistic.of(pair))) {
                            remember(acceptance, name);
                            return false;
                        }
                    }
                    return true;
                })
                .toArray();
    }

    /** Whether an acceptance covers this event, {@link Acceptance#UNMATCHED} or {@link Acceptance#FAILING}. */
    boolean accepts(Row row, String event) {
        return find(List.of(row.name()), acceptance -> acceptance.covers(event)) != null;
    }

    /** The first acceptance that applies to something known by these names, or null. */
    @Nullable
    Acceptance find(List<String> names, Predicate<Acceptance> applies) {
        for (Acceptance acceptance : acceptances) {
            if (applies.test(acceptance) && names.stream().anyMatch(acceptance::matches)) {
                remember(acceptance, names.get(0));
                return acceptance;
            }
        }
        return null;
    }

    private void remember(Acceptance acceptance, String shader) {
        accepted.computeIfAbsent(acceptance, unused -> new HashSet<>()).add(shader);
    }

    List<Verdict.Accepted> used() {
        List<Verdict.Accepted> used = new ArrayList<>();
        for (Acceptance acceptance : acceptances) {
            Set<String> shaders = accepted.get(acceptance);
            if (shaders != null) {
                used.add(new Verdict.Accepted(acceptance.shaders(), acceptance.reason(), shaders.size()));
            }
        }
        return used;
    }
}
