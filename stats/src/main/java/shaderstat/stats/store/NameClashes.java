package shaderstat.stats.store;

import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.RunInfo;

/**
 * Which stored runs are in the way of new ones. A name stands for the run of that name, or for the runs {@code NAME@GPU}
 * of several GPUs, but never for both: a stale run would then answer for a new one.
 */
final class NameClashes {
    private NameClashes() {}

    /** When {@code replacing}, that is all the runs of the name, whatever their GPUs. */
    static List<RunInfo> of(List<String> names, boolean replacing, List<StoredRun> stored) {
        List<String> sets = new ArrayList<>();
        for (String name : names) {
            String stem = name.substring(0, Math.max(0, name.lastIndexOf('@')));
            if (!stem.isEmpty()
                    && names.stream()
                                    .filter(other -> other.startsWith(stem + "@"))
                                    .count()
                            > 1) {
                sets.add(stem);
            }
        }
        List<RunInfo> clashes = new ArrayList<>();
        for (StoredRun each : stored) {
            RunInfo run = each.info();
            if (names.contains(run.name())
                    || names.contains(run.givenName())
                    || sets.contains(replacing ? run.givenName() : run.name())) {
                clashes.add(run);
            }
        }
        return clashes;
    }
}
