package shaderstat.passes.measure.select;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * Turns phis into those of machine blocks. A boolean that lanes bring along different edges is the exception: it is one
 * mask for the whole wave, into which each edge's lanes are merged.
 */
final class PhiSelection {
    private final Listing listing;
    private final Placement placement;
    private final Combiner combiner;
    private final MachineBuilder builder;
    private final EntryValues values;

    /** By phi: the mask that jumps merge their lanes into. */
    private @Nullable MachineValue[] masks = {};

    PhiSelection(AnalysedShader shader, SelectionTools tools) {
        listing = shader.listing();
        placement = shader.placement();
        combiner = shader.combiner();
        builder = tools.builder();
        values = tools.values();
    }

    private boolean isMerged(int phi) {
        return listing.bits(phi) == 1 && placement.isDivergent(phi);
    }

    boolean anyNeeded(int firstPhi) {
        for (int phi = firstPhi; listing.op(phi) == Op.PHI; phi++) {
            if (combiner.isNeeded(phi)) {
                return true;
            }
        }
        return false;
    }

    /** The operands that an edge hands to its block's phis. With {@code merges}, divergent booleans are left out. */
    @Nullable
    MachineValue[] inputs(int edge, boolean merges) {
        List<@Nullable MachineValue> inputs = new ArrayList<>();
        int phi = listing.landing(edge);
        for (int i = 0; i < listing.arity(edge); i++, phi++) {
            int operand = listing.operand(edge, i);
            for (int part = 0;
                    combiner.isNeeded(phi) && !(merges && isMerged(phi)) && part < values.parts(phi);
                    part++) {
                boolean undefined = listing.op(operand) == Op.UNDEF;
                inputs.add(
                        undefined
                                ? null
                                : placement.inVgpr(phi) ? values.get(operand, part) : values.scalar(operand, part));
            }
        }
        return inputs.toArray(new MachineValue[inputs.size()]);
    }

    /** Defines the phis of the block that has just been started. */
    void define(int firstPhi, boolean merges) {
        List<MachineValue> phis = new ArrayList<>();
        for (int phi = firstPhi; listing.op(phi) == Op.PHI; phi++) {
            if (combiner.isNeeded(phi) && !(merges && isMerged(phi))) {
                builder.workFor(listing.origin(phi), listing.instr(phi));
                phis.addAll(List.of(values.define(phi)));
            }
        }
        builder.block().setPhis(MachineValue.arrayOf(phis));
    }

    /** Where only one edge arrives, a phi is its operand. */
    void forward(int edge) {
        int phi = listing.landing(edge);
        for (int i = 0; i < listing.arity(edge); i++, phi++) {
            for (int part = 0; combiner.isNeeded(phi) && part < values.parts(phi); part++) {
                values.bind(phi, part, values.get(listing.operand(edge, i), part));
            }
        }
    }

    /** After a divergent if, while the lanes of its last side are still the active ones. */
    void mergeSides(int middle, int end) {
        for (int i = 0, phi = end + 1; i < listing.arity(end); i++, phi++) {
            if (combiner.isNeeded(phi) && isMerged(phi)) {
                builder.workFor(listing.origin(phi), listing.instr(phi));
                MachineValue first = values.get(listing.operand(middle, i));
                MachineValue second = values.get(listing.operand(end, i));
                if (first.bank() != Bank.CONSTANT && second.bank() != Bank.CONSTANT) {
                    first = builder.define(InstrClass.SALU, "iand_not", builder.mask(), first);
                    second = builder.define(InstrClass.SALU, "iand", builder.mask(), second);
                }
                builder.emit(InstrClass.SALU, "merge_lanes", values.define(phi), first, second);
            }
        }
    }

    /** At a jump or a latch: merges its lanes into masks that are kept from before the loop. */
    void mergeJump(int edge, MachineBlock beforeLoop) {
        int phi = listing.landing(edge);
        for (int i = 0; i < listing.arity(edge); i++, phi++) {
            if (combiner.isNeeded(phi) && isMerged(phi)) {
                MachineValue value = values.get(listing.operand(edge, i));
                MachineValue mask = maskOf(phi, beforeLoop);
                boolean constant = value.bank() == Bank.CONSTANT || listing.kind(edge) == EntryKind.LATCH;
                for (int step = constant ? 1 : 3; step > 0; step--) {
                    builder.emit(InstrClass.SALU, "merge_lanes", MachineValue.NONE, mask, value)
                            .with(MachineInstr.FIXED);
                }
            }
        }
    }

    private MachineValue maskOf(int phi, MachineBlock beforeLoop) {
        masks = masks.length > 0 ? masks : new MachineValue[listing.size()];
        MachineValue mask = masks[phi];
        if (mask == null) {
            mask = builder.program.newValue(Bank.SCALAR, builder.mask().size(), beforeLoop.index(), listing.instr(phi));
            beforeLoop.addBeforeTail(builder.make(InstrClass.NONE, "mask", new MachineValue[] {mask}));
            masks[phi] = mask;
            values.bind(phi, 0, mask);
        }
        return mask;
    }
}
