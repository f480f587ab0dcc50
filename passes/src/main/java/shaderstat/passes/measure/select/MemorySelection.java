package shaderstat.passes.measure.select;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.PrivateArrays;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Selects the instructions for loads, stores and atomics, and for the variables that the passes have left. */
final class MemorySelection {
    private static final int GLOBAL_CLAUSE = -3;
    private static final int LDS_CLAUSE = -4;
    private static final int SCRATCH_CLAUSE = -5;
    private static final int MAX_DWORDS = 4;

    private final Listing listing;
    private final Placement placement;
    private final AccessGroups groups;
    private final Combiner combiner;
    private final PrivateArrays arrays;
    private final GpuModel gpu;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;
    private final Descriptors descriptors;
    private final InputSelection inputs;
    private final Branching branching;
    private final QuadMode quads;
    private @Nullable MachineValue table;
    private @Nullable MachineBlock farBlock;
    private long farPage;

    MemorySelection(AnalysedShader shader, SelectionTools tools, InputSelection inputs) {
        listing = shader.listing();
        placement = shader.placement();
        groups = shader.groups();
        combiner = shader.combiner();
        arrays = shader.arrays();
        gpu = shader.target().gpu();
        builder = tools.builder();
        values = tools.values();
        expander = tools.expander();
        descriptors = tools.descriptors();
        branching = tools.branching();
        quads = tools.quads();
        this.inputs = inputs;
    }

    /** Takes the leader of a group. */
    void selectAccess(int entry) {
        Op op = listing.op(entry);
        Space space = listing.space(entry);
        Unit unit = placement.unit(entry);
        int handle = listing.operand(entry, 0);
        List<MachineValue> data = op == Op.STORE ? storedData(entry) : op == Op.LOAD ? List.of() : atomicData(entry);
        boolean inTurns = descriptors.differsByLane(handle);
        List<MachineValue> operands = new ArrayList<>(data);
        int clause;
        if (space == Space.UNIFORM || space == Space.BUFFER) {
            MachineValue descriptor = inTurns
                    ? descriptors.load(handle, branching.openWaterfall(values.get(handle)), Descriptors.BUFFER_SIZE)
                    : descriptors.of(handle, Descriptors.BUFFER_SIZE, false);
            operands.add(descriptor);
            operands.add(offset(entry, unit));
            clause = descriptor.id();
        } else {
            clause = addAddress(entry, space, unit, operands);
        }
        MachineValue[] results = op == Op.LOAD
                ? loadedValues(entry, unit)
                : combiner.isRead(entry) ? values.define(entry, true) : MachineValue.NONE;
        InstrClass kind = unit == Unit.SMEM ? InstrClass.SMEM : unit == Unit.LDS ? InstrClass.LDS : InstrClass.VMEM;
        builder.emit(kind, op.label(), results, MachineValue.arrayOf(operands))
                .withTuple(0, data.size())
                .inClause(clause)
                .with(flagsOf(entry, space, unit));
        if (inTurns) {
            branching.closeWaterfall();
        }
    }

    private int flagsOf(int entry, Space space, Unit unit) {
        Instr instr = listing.instr(entry);
        int flags = instr.op() == Op.LOAD ? 0 : MachineInstr.EFFECT;
        if (unit == Unit.SMEM) {
            boolean ofBuffer = space == Space.UNIFORM || space == Space.BUFFER;
            boolean dynamic = !listing.isFloating(listing.operand(entry, 1));
            return !ofBuffer ? 0 : MachineInstr.SCALAR_BUFFER | (dynamic ? MachineInstr.MAY_MISS : 0);
        }
        if (space.isWritable() && !instr.has(Instr.READ_ONLY)) {
            flags |= unit == Unit.LDS ? MachineInstr.ORDERED_SHARED : MachineInstr.ORDERED_GLOBAL;
        }
        return flags | quads.flagsFor(entry);
    }

    private MachineValue offset(int entry, Unit unit) {
        int offset = listing.operand(entry, 1);
        if (unit == Unit.SMEM) {
            return values.scalar(offset, 0);
        }
        long page = listing.imm(entry) / (gpu.limit(HardwareLimit.BUFFER_OFFSET) + 1L);
        if (page > 0 && !listing.isFloating(offset) && (page != farPage || builder.block() != farBlock)) {
            // What the instruction has no room for goes into an SGPR, which serves the accesses nearby too.
            builder.emit(InstrClass.SALU, "mov", MachineValue.NONE)
                    .with(MachineInstr.EFFECT)
                    .addWords(1);
            farPage = page;
            farBlock = builder.block();
        }
        return values.get(offset);
    }

    /** For an access with no descriptor of the shader's. Returns its clause. */
    private int addAddress(int entry, Space space, Unit unit, List<MachineValue> operands) {
        int handle = listing.operand(entry, 0);
        int offset = listing.operand(entry, 1);
        if (unit == Unit.LDS) {
            operands.add(values.vector(offset, 0));
            return LDS_CLAUSE;
        }
        if (space == Space.INPUT) {
            MachineValue buffer = inputs.vertexBuffer();
            operands.addAll(List.of(buffer, inputs.vertexIndex(), values.get(offset)));
            return buffer.id();
        }
        if (space == Space.PUSH_CONSTANT) {
            operands.add(descriptors.pointer(Descriptors.PUSH_CONSTANTS));
        } else if (space != Space.GLOBAL) {
            operands.add(values.get(handle));
        } else if (unit == Unit.SMEM) {
            operands.addAll(List.of(values.scalar(handle, 0), values.scalar(handle, 1)));
        } else if (placement.inVgpr(handle)) {
            addVectorAddress(handle, offset, operands);
            return GLOBAL_CLAUSE;
        } else {
            operands.addAll(List.of(values.get(handle, 0), values.get(handle, 1), values.vector(offset, 0)));
            return GLOBAL_CLAUSE;
        }
        operands.add(unit == Unit.SMEM ? values.scalar(offset, 0) : values.get(offset));
        return unit == Unit.SMEM ? Descriptors.POINTER_CLAUSE : GLOBAL_CLAUSE;
    }

    /** Either the pointer or the offset may be per lane. If the pointer is, the offset is added to it first. */
    private void addVectorAddress(int pointer, int offset, List<MachineValue> operands) {
        MachineValue[] address = {values.vector(pointer, 0), values.vector(pointer, 1)};
        if (!listing.isFloating(offset)) {
            MachineValue[] sum = {builder.vector(), builder.vector()};
            Cost cost = gpu.instructions().vector(Op.IADD, true);
            expander.expand(cost, "iadd", InstrClass.VALU, 0, sum, address[0], address[1], values.get(offset));
            address = sum;
        }
        operands.addAll(List.of(address));
    }

    private MachineValue[] loadedValues(int leader, Unit unit) {
        MachineValue[] results = new MachineValue[groups.width(leader)];
        for (int member = groups.first(leader); member != 0; member = groups.next(member)) {
            builder.workFor(listing.origin(leader), listing.instr(member));
            for (int part = 0; part < values.parts(member); part++) {
                int dword = groups.dword(member) + part;
                if (results[dword] == null) {
                    results[dword] = unit == Unit.SMEM ? builder.scalar(1) : builder.vector();
                }
                values.bind(member, part, results[dword]);
            }
        }
        for (int dword = 0; dword < results.length; dword++) {
            if (results[dword] == null) {
                results[dword] = unit == Unit.SMEM ? builder.scalar(1) : builder.vector();
            }
        }
        return results;
    }

    private List<MachineValue> storedData(int leader) {
        List<MachineValue> data = new ArrayList<>();
        for (int member = groups.first(leader); member != 0; member = groups.next(member)) {
            int value = listing.operand(member, 2);
            if (groups.dword(member) < data.size() && listing.bits(value) < Integer.SIZE) {
                MachineValue low = data.remove(data.size() - 1);
                data.add(builder.define(InstrClass.VALU, "pack", builder.vector(), low, values.get(value)));
                continue;
            }
            for (int part = 0; part < values.parts(value); part++) {
                // Of two stores to one place, the later counts.
                int dword = groups.dword(member) + part;
                MachineValue stored = values.toVector(values.get(value, part));
                if (dword < data.size()) {
                    data.set(dword, stored);
                } else {
                    data.add(stored);
                }
            }
        }
        return data;
    }

    /** One lane can do an atomic for the whole wave if they all mean the same address. */
    private List<MachineValue> atomicData(int entry) {
        MachineValue[] data = values.operands(entry, 2);
        if (listing.op(entry) == Op.ATOMIC
                && !placement.isDivergent(listing.operand(entry, 0))
                && !placement.isDivergent(listing.operand(entry, 1))) {
            Cost cost = expander.cost(Sequence.UNIFORM_ATOMIC);
            if (placement.isDivergent(listing.operand(entry, 2))) {
                cost = cost.plus(gpu.instructions().vector(Op.REDUCE, false));
            }
            MachineValue[] combined = {builder.vector()};
            expander.expand(
                    cost, Sequence.UNIFORM_ATOMIC.label(), InstrClass.VALU, MachineInstr.FIXED, combined, data.clone());
            data[0] = combined[0];
        }
        List<MachineValue> copies = new ArrayList<>();
        for (MachineValue value : data) {
            copies.add(values.toVector(value));
        }
        return copies;
    }

    void selectVariable(int entry) {
        boolean store = listing.op(entry) == Op.STORE_VAR;
        int index = listing.operand(entry, 0);
        PrivateArrays.Home home = arrays.of(entry).home;
        if (home == PrivateArrays.Home.TABLE) {
            if (!store) {
                loadFromTable(entry, index);
            }
        } else if (home == PrivateArrays.Home.PACKED) {
            if (!store) {
                expander.expand(
                        Cost.ofVector(2),
                        "load_packed",
                        InstrClass.VALU,
                        0,
                        values.define(entry, true),
                        values.get(index));
            }
        } else if (home == PrivateArrays.Home.REGISTERS) {
            // A dynamic index takes a comparison and a select for each element.
            int elements = listing.isFloating(index) ? 0 : listing.instr(entry).extent();
            Cost cost = Cost.ofVector(Math.max(1, listing.arity(entry) - 1) + 2 * elements);
            expander.expand(
                    cost,
                    listing.op(entry).label(),
                    InstrClass.VALU,
                    0,
                    values.define(entry, true),
                    values.operands(entry, 0));
        } else if (store) {
            storeToScratch(entry, index);
        } else {
            builder.emit(InstrClass.VMEM, "load_scratch", values.define(entry, true), values.get(index))
                    .inClause(SCRATCH_CLAUSE)
                    .with(MachineInstr.ORDERED_GLOBAL);
        }
    }

    private void loadFromTable(int entry, int index) {
        MachineValue descriptor = table;
        if (descriptor == null || !builder.isInScope(descriptor)) {
            descriptor = expander.define(Sequence.CONSTANT_TABLE, builder.scalar(Descriptors.BUFFER_SIZE));
            table = descriptor;
        }
        boolean scalar = placement.unit(entry) == Unit.SMEM;
        MachineValue offset = scalar ? values.scalar(index, 0) : values.get(index);
        builder.emit(
                        scalar ? InstrClass.SMEM : InstrClass.VMEM,
                        "load_table",
                        values.define(entry, !scalar),
                        descriptor,
                        offset)
                .inClause(descriptor.id())
                .with(scalar && offset.bank() != Bank.CONSTANT ? MachineInstr.MAY_MISS : 0);
    }

    private void storeToScratch(int entry, int index) {
        for (int first = 1; first < listing.arity(entry); first += MAX_DWORDS) {
            int count = Math.min(MAX_DWORDS, listing.arity(entry) - first);
            MachineValue[] operands = new MachineValue[count + 1];
            for (int i = 0; i < count; i++) {
                operands[i] = values.toVector(values.get(listing.operand(entry, first + i)));
            }
            operands[count] = values.get(index);
            builder.emit(InstrClass.VMEM, "store_scratch", MachineValue.NONE, operands)
                    .withTuple(0, count)
                    .inClause(SCRATCH_CLAUSE)
                    .with(MachineInstr.EFFECT | MachineInstr.ORDERED_GLOBAL);
        }
    }
}
