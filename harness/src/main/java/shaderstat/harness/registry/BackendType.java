package shaderstat.harness.registry;

import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.ResultExplainer;

/** A kind of compiler that {@code --backend} can name. */
public interface BackendType {
    /** What the user types, and what runs record. */
    String name();

    /** A back end with a target for each side of the first GPU, then for each side of the second, and so on. */
    Backend open(BackendRequest request);

    ResultExplainer explainer();
}
