package shaderstat.passes.measure.select;

import java.util.HashMap;
import java.util.Map;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineValue;

/** Loads descriptors into SGPRs, each when an access first needs it in a scope. */
final class Descriptors {
    static final int BUFFER_SIZE = 4;
    static final int IMAGE_SIZE = 8;

    /** Tables that the driver passes as it does descriptor sets. */
    static final int PUSH_CONSTANTS = -1;

    static final int VERTEX_BUFFERS = -2;

    /** The clause of all scalar loads through a pointer. */
    static final int POINTER_CLAUSE = -2;

    private final Listing listing;
    private final Placement placement;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;
    private final boolean scalarUnit;
    private final Map<Integer, MachineValue> pointers = new HashMap<>();

    /** By twice the entry, plus one for a sampler. */
    private final Map<Integer, MachineValue> loaded = new HashMap<>();

    Descriptors(AnalysedShader shader, MachineBuilder builder, EntryValues values, Expander expander) {
        listing = shader.listing();
        placement = shader.placement();
        this.builder = builder;
        this.values = values;
        this.expander = expander;
        scalarUnit = shader.target().gpu().has(Feature.SCALAR_UNIT);
    }

    /** A buffer's is loaded where it stands, ahead of the loads that sink. Until an access, any other is its index. */
    void select(int entry) {
        values.bind(entry, 0, values.get(listing.operand(entry, 0)));
        if (listing.space(entry) != Space.IMAGE && !differsByLane(entry)) {
            of(entry, BUFFER_SIZE, false);
        }
    }

    boolean differsByLane(int handle) {
        return listing.ops[handle] == Op.DESCRIPTOR && placement.isDivergent(handle);
    }

    /** The descriptor for a handle that is the same for all lanes. */
    MachineValue of(int handle, int size, boolean sampler) {
        int key = 2 * handle + (sampler ? 1 : 0);
        MachineValue descriptor = loaded.get(key);
        if (descriptor == null || !builder.isInScope(descriptor)) {
            descriptor = load(handle, values.scalar(handle, 0), size);
            loaded.put(key, descriptor);
        }
        return descriptor;
    }

    MachineValue load(int handle, MachineValue index, int size) {
        int set = listing.ops[handle] == Op.DESCRIPTOR
                ? listing.instrs[handle].resource().set()
                : 0;
        return loadFrom(set, index, size);
    }

    MachineValue loadFrom(int table, MachineValue index, int size) {
        if (!scalarUnit) {
            return index;
        }
        MachineValue offset = index.bank() == Bank.CONSTANT
                ? index
                : builder.define(InstrClass.SALU, "imul", builder.scalar(1), index);
        MachineValue[] descriptor = {builder.scalar(size)};
        builder.emit(InstrClass.SMEM, "load_descriptor", descriptor, pointer(table), offset)
                .inClause(POINTER_CLAUSE);
        return descriptor[0];
    }

    /** The driver passes the low half of a table's address. */
    MachineValue pointer(int table) {
        MachineValue pointer = pointers.get(table);
        if (pointer == null || !builder.isInScope(pointer)) {
            MachineValue low = builder.argument(Arguments.table(table), Bank.SCALAR);
            pointer = expander.define(Sequence.DESCRIPTOR_SET, builder.scalar(2), low);
            pointers.put(table, pointer);
        }
        return pointer;
    }
}
