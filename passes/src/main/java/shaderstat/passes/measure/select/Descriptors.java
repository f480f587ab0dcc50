package shaderstat.passes.measure.select;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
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

    /** A load of one descriptor. A {@code combined} one is a sampler, which lies behind its image. */
    private record Lone(MachineBlock block, int position, boolean combined) {}

    private final Listing listing;
    private final Placement placement;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;
    private final boolean scalarUnit;
    private final Map<Integer, MachineValue> pointers = new HashMap<>();

    private final Map<MachineValue, MachineValue> offsets = new HashMap<>();

    /** By set and binding. */
    private final Map<Long, Lone> lone = new HashMap<>();

    private final Map<List<Object>, MachineValue> loaded = new HashMap<>();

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
        return listing.op(handle) == Op.DESCRIPTOR && placement.isDivergent(handle);
    }

    /** The descriptor for a handle that is the same for all lanes. */
    MachineValue of(int handle, int size, boolean sampler) {
        List<Object> key = keyOf(handle, sampler);
        MachineValue descriptor = loaded.get(key);
        if (descriptor == null || !builder.isInScope(descriptor)) {
            descriptor = load(handle, values.scalar(handle, 0), size);
            loaded.put(key, descriptor);
        }
        return descriptor;
    }

    private List<Object> keyOf(int handle, boolean sampler) {
        return listing.op(handle) == Op.DESCRIPTOR
                ? List.of(listing.instr(handle).resource(), listing.operand(handle, 0), sampler)
                : List.of(handle, sampler);
    }

    MachineValue load(int handle, MachineValue index, int size) {
        if (listing.op(handle) != Op.DESCRIPTOR) {
            return loadFrom(0, index, size);
        }
        Resource resource = listing.instr(handle).resource();
        if (!scalarUnit || index.bank() != Bank.CONSTANT) {
            return loadFrom(resource.set(), index, size);
        }
        boolean combined = resource.space() == Space.IMAGE && loaded.containsKey(keyOf(handle, false));
        // Neighbouring bindings lie side by side in their set, and one load can fetch two small ones.
        long place = (long) resource.set() << Integer.SIZE | resource.binding();
        for (int step = -1; step <= 1 && size == BUFFER_SIZE; step += 2) {
            Lone neighbour = lone.get(place + step);
            if (neighbour != null
                    && neighbour.block == builder.block()
                    && !(step < 0 ? combined : neighbour.combined)) {
                lone.remove(place + step);
                return widen(neighbour.position, size);
            }
        }
        MachineValue descriptor = loadFrom(resource.set(), index, size);
        if (size == BUFFER_SIZE) {

            lone.put(place, new Lone(builder.block(), builder.block().size() - 1, combined));
        }
        return descriptor;
    }

    private MachineValue widen(int position, int size) {
        MachineInstr load = builder.block().get(position);
        MachineValue[] results = {load.results()[0], builder.scalar(size)};
        builder.block()
                .set(
                        position,
                        new MachineInstr(load.kind(), load.name(), load.origin(), results, load.operands())
                                .inClause(POINTER_CLAUSE));
        return results[1];
    }

    MachineValue loadFrom(int table, MachineValue index, int size) {
        if (!scalarUnit) {
            return index;
        }
        MachineValue offset = index.bank() == Bank.CONSTANT ? index : offsets.get(index);
        if (offset == null || !builder.isInScope(offset)) {
            offset = builder.define(InstrClass.SALU, "imul", builder.scalar(1), index);
            offsets.put(index, offset);
        }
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
