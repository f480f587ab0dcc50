package shaderstat.harness;

import java.util.ArrayList;
import java.util.List;
import shaderstat.harness.backend.Target;
import shaderstat.stats.InputException;

/** Names the runs that a command is about to make. */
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
}
