package shaderstat.passes.revision;

import java.util.List;
import shaderstat.passes.Pass;
import shaderstat.passes.flow.FormSelects;
import shaderstat.passes.flow.SimplifyIfs;
import shaderstat.passes.loop.LowerContinues;
import shaderstat.passes.offsets.FoldOffsets;
import shaderstat.passes.scalar.DeadCode;
import shaderstat.passes.scalar.LowerAddresses;
import shaderstat.passes.scalar.PromoteVariables;
import shaderstat.passes.scalar.Simplify;
import shaderstat.passes.unroll.UnrollLoops;

/** The registry of passes. */
public final class Passes {
    public static final List<Pass> ALL = List.of(
            new LowerContinues(),
            new PromoteVariables(),
            Simplify.all(),
            Simplify.only(Simplify.Part.FOLD_CONSTANTS),
            Simplify.only(Simplify.Part.ALGEBRAIC),
            Simplify.only(Simplify.Part.CSE),
            Simplify.only(Simplify.Part.PROPAGATE_COPIES),
            Simplify.only(Simplify.Part.REMOVE_PHIS),
            Simplify.only(Simplify.Part.DEAD_CONTROL_FLOW),
            new DeadCode(),
            new SimplifyIfs(),
            new FormSelects(),
            new UnrollLoops(),
            new LowerAddresses(),
            new FoldOffsets());

    private Passes() {}
}
