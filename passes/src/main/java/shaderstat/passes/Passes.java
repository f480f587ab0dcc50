package shaderstat.passes;

import java.util.List;
import shaderstat.passes.loop.LowerContinues;
import shaderstat.passes.offsets.FoldOffsets;
import shaderstat.passes.unroll.UnrollLoops;

/** The registry of passes. */
public final class Passes {
    public static final List<Pass> ALL = List.of(
            new LowerContinues(),
            new UnrollLoops(),
            new FoldOffsets());

    private Passes() {}
}
