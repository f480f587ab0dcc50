package shaderstat.passes.measure.select;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.PrivateArrays;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.Listing;

/** Selects the instructions for loads, stores, atomics, descriptors, variables, and a stage's inputs and outputs. */
final class MemorySelection {
    private static final int LOCATION_BYTES = 16;

    private final Listing listing;
    private final Placement placement;
    private final Combiner combiner;
    private final AccessGroups groups;
    private final PrivateArrays arrays;
    private final AluSelection alu;
    private final InstrCounter tally;
    private final WaveTarget target;

    private long seenSets;
    private boolean fetchedVertex;
    private final Reuse tables;
    private final Reuse indexTests;

    /** The locations that a fragment shader reads, modulo 64. */
    private long inputLocations;

    MemorySelection(AnalysedShader program, AluSelection alu, InstrCounter tally) {
        listing = program.listing();
        placement = program.placement();
        combiner = program.combiner();
        groups = program.groups();
        arrays = program.arrays();
        target = program.target();
        tables = new Reuse(listing);
        indexTests = new Reuse(listing);
        this.alu = alu;
        this.tally = tally;
    }

    int fragmentInputs() {
        return Long.bitCount(inputLocations);
    }

    void selectDescriptor(int entry) {
        if (placement.units[entry] == Unit.NONE) {
            return;
        }
        addressSet(listing.instrs[entry].resource().set());
        int index = listing.operand(entry, 0);
        if (!listing.isFloating(index)) {
            tally.valu(placement.inVgpr(index) ? 1 : 0);
            tally.salu(1);
        }
        tally.memory(Unit.SMEM, 1);
    }

    private void addressSet(int set) {
        if ((seenSets & 1L << set) == 0) {
            seenSets |= 1L << set;
            tally.add(Sequence.DESCRIPTOR_SET);
        }
    }

    /** An instruction takes its descriptors from SGPRs, so lanes that differ in one are served in turns, by a loop. */
    void waterfall(int descriptor, int loads) {
        if (listing.ops[descriptor] == Op.DESCRIPTOR && placement.isDivergent(descriptor)) {
            tally.add(Sequence.WATERFALL);
            tally.memory(Unit.SMEM, loads);
            tally.other(loads);
        }
    }

    void selectAccess(int entry) {
        Resource resource = listing.instrs[entry].resource();
        Unit unit = placement.units[entry];
        if (resource.space() == Space.INPUT && !unit.isMemory()) {
            selectInput(entry, resource, unit);
        } else if (resource.space() == Space.OUTPUT && unit == Unit.VALU) {
            selectExport(entry, resource);
        } else if (unit != Unit.NONE) {
            for (int i = 2; i < listing.arity(entry); i++) {
                alu.toVgpr(listing.operand(entry, i));
            }
            if (groups.leaders[entry] == 0) {
                selectAddress(entry, resource.space(), unit);
                tally.memory(unit, 1);
            }
        }
    }

    private void selectAddress(int entry, Space space, Unit unit) {
        int handle = listing.operand(entry, 0);
        int offset = listing.operand(entry, 1);
        waterfall(handle, 1);
        if (unit == Unit.SMEM) {
            tally.valu(
                    (placement.inVgpr(offset) ? 1 : 0) + (space == Space.GLOBAL && placement.inVgpr(handle) ? 2 : 0));
        } else if (unit == Unit.LDS) {
            alu.toVgpr(offset);
        } else if (space == Space.GLOBAL) {
            // Either the pointer or the offset may be per lane. If both are, they are added first.
            tally.valu(placement.inVgpr(handle) && !listing.isFloating(offset) ? 2 : 0);
        } else if (!listing.isFloating(offset)
                && listing.imm(entry) > target.gpu().limit(HardwareLimit.BUFFER_OFFSET)) {
            tally.salu(1);
        }
        if (space == Space.PUSH_CONSTANT) {
            addressSet(Resource.NONE);
        } else if (space == Space.INPUT && !fetchedVertex) {
            fetchedVertex = true;
            tally.add(Sequence.VERTEX_BUFFER);
        }
        // One lane can do an atomic for the whole wave if they all mean the same address.
        if (listing.ops[entry] == Op.ATOMIC && !placement.isDivergent(handle) && !placement.isDivergent(offset)) {
            tally.add(Sequence.UNIFORM_ATOMIC);
            if (placement.isDivergent(listing.operand(entry, 2))) {
                tally.add(target.gpu().instructions().vector(Op.REDUCE, false));
            }
        }
    }

    private void selectInput(int entry, Resource input, Unit unit) {
        if (input.builtIn() != Resource.NONE) {
            tally.valu(unit == Unit.VALU ? 1 : 0);
            tally.salu(unit == Unit.SALU ? 1 : 0);
            return;
        }
        if (inputLocations == 0) {
            tally.add(Sequence.FRAGMENT_INPUT_SETUP);
        }
        if (groups.leaders[entry] == 0) {
            inputLocations |= 1L << (listing.constantAddress(entry) / LOCATION_BYTES);
        }
        if (listing.arity(entry) > 2) {
            tally.add(Sequence.BARYCENTRICS_AT);
        }
        tally.add(input.has(Resource.FLAT) ? Sequence.FLAT_INPUT : Sequence.INTERPOLATE);
    }

    private void selectExport(int entry, Resource output) {
        boolean colour = target.stage() == Stage.FS && output.builtIn() == Resource.NONE;
        if (!colour) {
            alu.toVgpr(listing.operand(entry, 2));
        }
        if (groups.leaders[entry] != 0) {
            return;
        }
        tally.add(Sequence.EXPORT);
        tally.extraWords(1);
        // The attachments' formats are not known. The common ones take colours as pairs of 16-bit floats.
        for (int low = colour ? entry : 0; low != 0; ) {
            int high = groups.next[low];
            boolean narrowed = combiner.canNarrow(listing.operand(low, 2))
                    && (high == 0 || combiner.canNarrow(listing.operand(high, 2)));
            tally.valu(narrowed ? 0 : 1);
            low = high == 0 ? 0 : groups.next[high];
        }
    }

    void selectVariable(int entry) {
        boolean store = listing.ops[entry] == Op.STORE_VAR;
        int values = store ? listing.arity(entry) - 1 : 1;
        switch (arrays.of(entry).home) {
            case TABLE -> {
                if (!store) {
                    if (tables.isNeeded(Listing.ENTRY, alu.region())) {
                        tally.add(Sequence.CONSTANT_TABLE);
                    }
                    tally.memory(placement.units[entry], 1);
                }
            }
            case SCRATCH -> {
                for (int i = 1; i < listing.arity(entry); i++) {
                    alu.toVgpr(listing.operand(entry, i));
                }
                tally.memory(Unit.VMEM, (values + 3) / 4);
            }
            case REGISTERS -> selectInRegisters(entry, values);
        }
    }

    /** A dynamic index takes a select for each element but one, and as many comparisons, which accesses share. */
    private void selectInRegisters(int access, int values) {
        int index = listing.operand(access, 0);
        if (listing.isFloating(index)) {
            // The selects read an array's elements where they are. Any other variable has been left unpromoted.
            tally.valu(arrays.of(access).indexed ? 0 : values);
            return;
        }
        long selects = listing.instrs[access].extent() / strideOf(index);
        tally.valu(values * (listing.ops[access] == Op.STORE_VAR ? selects + 1 : selects));
        tally.valu(indexTests.isNeeded(index, alu.region()) ? selects : 0);
    }

    private long strideOf(int index) {
        Instr product = listing.instrs[index];
        long stride = 1;
        if (product.op() == Op.ELEMENT) {
            stride = product.imm();
        } else if (product.op() == Op.IMUL && product.arg(1).isConstant()) {
            stride = product.arg(1).imm();
        } else if (product.op() == Op.ISHL && product.arg(1).isConstant()) {
            stride = 1L << product.arg(1).imm();
        }
        return Math.max(1, stride);
    }
}
