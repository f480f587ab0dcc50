package shaderstat.stats.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import shaderstat.stats.RunInfo;

/**
 * What must happen to the stored runs before new ones of one branch can have their names.
 *
 * <p>A name stands for the run of that name, or for the runs {@code NAME@GPU} of several GPUs, but never for both: a
 * stale run would then answer for a new one. For the same reason it always stands for the newest. Where another branch's
 * run has it, that run is kept as {@code BRANCH/NAME}.
 *
 * @param blocking in the way, and not to be replaced
 */
public record NameClaim(List<RunInfo> blocking, List<RunInfo> replaced, List<RunInfo> displaced) {

    static NameClaim of(List<String> names, String branch, Predicate<RunInfo> replaceable, List<StoredRun> stored) {
        List<String> sets = setsAmong(names);
        List<String> taken = stored.stream().map(run -> run.info().name()).toList();
        NameClaim claim = new NameClaim(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (StoredRun each : stored) {
            RunInfo run = each.info();
            String theirs = run.origin().branch();
            boolean otherBranch = !branch.isEmpty() && !theirs.isEmpty() && !branch.equals(theirs);
            String name = run.name();
            String given = run.givenName();
            if (theirs.equals(branch) && !names.contains(name) && !names.contains(given) && !sets.contains(given)) {
                name = withinBranch(name, theirs);
                given = withinBranch(given, theirs);
            }
            // Without --replace, a set may still gain more GPUs.
            boolean inTheWay = names.contains(name) || names.contains(given) || sets.contains(name);
            if (!inTheWay && !sets.contains(given)) {
                continue;
            }
            if (otherBranch && !taken.contains(displacedName(run))) {
                claim.displaced.add(run);
            } else if (replaceable.test(run)) {
                claim.replaced.add(run);
            } else if (inTheWay) {
                claim.blocking.add(run);
            }
        }
        return claim;
    }

    /** Each NAME of which there are several {@code NAME@GPU}. */
    private static List<String> setsAmong(List<String> names) {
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
        return sets;
    }

    public static String displacedName(RunInfo run) {
        return run.origin().branch() + "/" + run.name();
    }

    /** The name that a run of this branch had before it was displaced, if it was. */
    public static String withinBranch(String name, String branch) {
        return !branch.isEmpty() && name.startsWith(branch + "/") ? name.substring(branch.length() + 1) : name;
    }
}
