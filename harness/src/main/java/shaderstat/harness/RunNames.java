package shaderstat.harness;

import java.util.ArrayList;
import java.util.List;
import shaderstat.harness.backend.Target;
import shaderstat.stats.InputException;
import shaderstat.stats.RunSelector;
import shaderstat.stats.store.Store;

/** Names the runs that a command is about to make, and checks the names before any work is done. */
public final class RunNames {
    private RunNames() {}

    /** A name for each target, taking the stems in turn. Where they do not go round, the GPU tells the runs apart. */
    public static List<String> of(List<String> stems, List<Target> targets) {
        List<String> names = new ArrayList<>();
        for (Target target : targets) {
            String gpu = target.description().gpu();
            String name = stems.get(names.size() % stems.size()) + (targets.size() > stems.size() ? "@" + gpu : "");
            if (names.contains(name)) {
                throw new InputException("two of the GPUs are both " + gpu);
            }
            names.add(name);
        }
        return names;
    }

    public static void requireFree(List<String> names, boolean replace, Store store) {
        for (String name : names) {
            RunSelector.requireOrdinaryName(name);
            if (!replace) {
                store.requireFree(name);
            }
        }
    }

    /** For a command that chooses its own names: it may replace the runs that have its label, and no others. */
    public static void requireOwn(List<String> names, String label, Store store) {
        for (String name : names) {
            if (store.has(name) && !store.info(name).origin().labels().contains(label)) {
                store.requireFree(name);
            }
        }
    }
}
