package shaderstat.harness.registry;

import java.util.List;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.driver.VariableDifferences;
import shaderstat.stats.RunInfo;

/** A kind of compiler that {@code --backend} can name. */
public interface BackendType {
    /** What the user types, and what runs record. */
    String name();

    /** A back end with a target for each side of the first GPU, then for each side of the second, and so on. */
    Backend open(BackendRequest request);

    ResultExplainer explainer();

    /** What {@code bisect} takes apart. Of {@code request}, only the means of compiling count: threads, cache and limits. */
    default Differences differences(RunInfo before, RunInfo after, BackendRequest request) {
        return VariableDifferences.between(
                before,
                after,
                choices -> open(request.with(choices.stream()
                        .map(choice -> new BackendRequest.Side(null, List.of(), choice))
                        .toList())));
    }
}
