package shaderstat.passes.measure.select;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.HelperLanes;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Runs a fragment shader's helper lanes from its start until, outside all control flow, no derivative is to come. */
final class QuadMode {
    private final Listing listing;
    private final AccessGroups groups;
    private final HelperLanes helpers;
    private final MachineBuilder builder;
    private final Expander expander;

    /** While helpers run: the lanes that are no helpers. */
    private @Nullable MachineValue realLanes;

    QuadMode(AnalysedShader shader, MachineBuilder builder, Expander expander) {
        listing = shader.listing();
        groups = shader.groups();
        helpers = shader.helpers();
        this.builder = builder;
        this.expander = expander;
    }

    void begin() {
        if (helpers.lastDerivative() > 0
                && expander.cost(Sequence.WHOLE_QUAD_MODE).instrs() > 0) {
            realLanes = builder.define(InstrClass.SALU, "save_lanes", builder.mask());
            expander.expand(Sequence.WHOLE_QUAD_MODE, MachineInstr.EFFECT, MachineValue.NONE);
        }
    }

    boolean isOn() {
        return realLanes != null;
    }

    /** To be called before an access, a construct or the exports. */
    void endIfDone(int entry) {
        MachineValue lanes = realLanes;
        if (lanes != null && listing.regions[entry] == Listing.ENTRY && entry >= helpers.lastDerivative()) {
            builder.emit(InstrClass.SALU, "drop_helpers", MachineValue.NONE, lanes)
                    .with(MachineInstr.EFFECT);
            realLanes = null;
        }
    }

    /** For a vector memory instruction: whether helper lanes are to sit it out. */
    int flagsFor(int access) {
        boolean needed = helpers.compute(access);
        for (int member = groups.first(access); member != 0; member = groups.next(member)) {
            needed |= helpers.compute(member) && listing.ops[access] != Op.STORE;
        }
        if (!needed) {
            endIfDone(access);
        }
        return isOn() && !needed ? MachineInstr.SKIPS_HELPERS : 0;
    }
}
