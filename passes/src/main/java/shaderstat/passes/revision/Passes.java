package shaderstat.passes.revision;

import java.util.List;
import shaderstat.ir.LateStep;
import shaderstat.passes.Pass;
import shaderstat.passes.flow.FormSelects;
import shaderstat.passes.flow.SimplifyIfs;
import shaderstat.passes.loop.HoistInvariants;
import shaderstat.passes.loop.LowerContinues;
import shaderstat.passes.loop.RotateLoops;
import shaderstat.passes.memory.DeadStores;
import shaderstat.passes.memory.LowerAddresses;
import shaderstat.passes.memory.LowerArrays;
import shaderstat.passes.memory.PromoteVariables;
import shaderstat.passes.memory.ShrinkArrays;
import shaderstat.passes.offsets.FoldOffsets;
import shaderstat.passes.scalar.AskForLateStep;
import shaderstat.passes.scalar.DeadCode;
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
            Simplify.late(),
            new DeadCode(),
            new SimplifyIfs(),
            RotateLoops.peelFirstTrip(),
            new FormSelects(),
            new UnrollLoops(),
            new ShrinkArrays(),
            new LowerArrays(),
            new DeadStores(),
            RotateLoops.invertLoops(),
            new HoistInvariants(),
            new LowerAddresses(),
            new FoldOffsets(),
            new AskForLateStep(LateStep.VECTORIZE_MEMORY, "Merges accesses to neighbouring addresses into wide ones."),
            new AskForLateStep(LateStep.SINK_CODE, "Moves loads and cheap operations down to their first use."));

    private Passes() {}
}
