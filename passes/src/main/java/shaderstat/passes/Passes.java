package shaderstat.passes;

import java.util.List;

/** The registry of passes. */
public final class Passes {
    public static final List<Pass> ALL = List.of();

    private Passes() {}
}
