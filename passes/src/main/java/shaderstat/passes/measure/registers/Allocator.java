package shaderstat.passes.measure.registers;

import java.util.Arrays;
import java.util.Comparator;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * Gives every value a register, in one walk over the code. A result goes where its phi or its tuple wants it, else to
 * the register of an operand that dies, else to the next free one.
 */
public final class Allocator {
    /** The registers that the code touches, and how many of them it spills. */
    public record Allocation(int vgprs, int sgprs, int spilledVgprs, int spilledSgprs) {}

    private final MachineProgram program;
    private final RegisterFile vectors;
    private final RegisterFile scalars;

    private final Locations locations;
    private final Preferences preferences;
    private final Tuples tuples;
    private final EdgeCopies edges;
    private final boolean mustSpill;

    public Allocator(MachineProgram program, GpuModel gpu, WaveLimits limits, int vgprDemand, int sgprDemand) {
        this.program = program;
        int waves = limits.plannedWaves(vgprDemand, sgprDemand);
        int mostVgprs = gpu.limit(HardwareLimit.MAX_VGPRS);
        int mostSgprs = gpu.limit(HardwareLimit.MAX_SGPRS);
        vectors = new RegisterFile(0, mostVgprs, limits.vgprsFor(waves), true);
        scalars = new RegisterFile(program.firstSgpr(), mostSgprs, limits.sgprsFor(waves), false);
        mustSpill = vgprDemand > mostVgprs || sgprDemand > mostSgprs;
        Moves moves = new Moves(gpu);
        locations = new Locations(program, vectors, scalars, moves);
        preferences = new Preferences(program);
        tuples = new Tuples(vectors, locations, preferences, moves);
        edges = new EdgeCopies(moves);
    }

    public Allocation allocate() {
        preferences.collect(program);
        if (mustSpill) {
            locations.prepareForSpills();
        }
        for (MachineBlock block : program.blocks()) {
            enter(block);
            MachineInstr[] code = block.take();
            for (int i = 0; i < code.length; i++) {
                locations.startInstruction(code[i].origin(), i);
                allocate(code[i], block);
            }
            for (MachineEdge edge : block.out()) {
                edges.leave(edge, locations);
            }
        }
        for (MachineBlock block : program.blocks()) {
            for (MachineEdge edge : block.out()) {
                edges.insert(edge);
            }
        }
        int vgprs = program.usesTopOfFile() ? vectors.end() : vectors.used();
        return new Allocation(vgprs, scalars.used(), locations.spilledVgprs(), locations.spilledSgprs());
    }

    private void enter(MachineBlock block) {
        locations.startBlock(block);
        edges.enter(block);
        MachineValue[] live = block.liveIn();
        if (block.index() == 0) {
            Arrays.sort(live, Comparator.comparingInt(MachineValue::id));
        }
        for (MachineValue value : live) {
            if (value.size() > 0) {
                locations.put(value);
            }
        }
        for (int i = 0; i < live.length; i++) {
            if (live[i].register() == MachineValue.NO_REGISTER && !live[i].isInMemory()) {
                live[i] = arrive(live[i], RegisterFile.NOT_FOUND);
            }
        }
        vectors.restartRotation();
        scalars.restartRotation();
        MachineValue[] phis = block.phis();
        for (MachineValue phi : phis) {
            int register = sharedRegister(block, phi, phis);
            if (register != RegisterFile.NOT_FOUND) {
                arrive(phi, register);
            }
        }
        for (int i = 0; i < phis.length; i++) {
            if (phis[i].register() == MachineValue.NO_REGISTER) {
                phis[i] = arrive(phis[i], RegisterFile.NOT_FOUND);
            }
        }
    }

    /** The register of one of the phi's operands, the latest first, if it is free. */
    private int sharedRegister(MachineBlock block, MachineValue phi, MachineValue[] phis) {
        // A block's phis are made one after another.
        int index = phi.id() - phis[0].id();
        for (int i = block.in().size() - 1; i >= 0; i--) {
            MachineEdge edge = block.in().get(i);
            MachineValue input = index < edge.inputs().length && !edge.leadsBack() ? edge.inputs()[index] : null;
            if (input != null
                    && input.bank() == phi.bank()
                    && locations.fileOf(phi).isFree(input.register(), phi.size())) {
                return input.register();
            }
        }
        return RegisterFile.NOT_FOUND;
    }

    /** Places a value that no instruction of the block defines, and so none can make room for. */
    private MachineValue arrive(MachineValue value, int chosen) {
        RegisterFile file = locations.fileOf(value);
        int register = chosen != RegisterFile.NOT_FOUND ? chosen : preferred(value, file);
        while (register == RegisterFile.NOT_FOUND) {
            register = file.find(value.size(), false);
            if (register == RegisterFile.NOT_FOUND && !file.grow()) {
                return locations.putInMemory(value);
            }
        }
        define(value, register);
        return value;
    }

    private void define(MachineValue value, int register) {
        value.setRegister(register);
        locations.put(value);
        preferences.note(value);
    }

    private void allocate(MachineInstr instr, MachineBlock block) {
        MachineValue[] operands = instr.operands();
        for (int i = 0; i < operands.length; i++) {
            if (operands[i].size() > 0) {
                operands[i] = locations.inRegister(operands[i]);
                locations.fileOf(operands[i]).reserve(operands[i].register(), operands[i].size());
            }
        }
        for (int i = 0; i < operands.length; i++) {
            if (instr.kills(i) && operands[i].size() > 0) {
                locations.fileOf(operands[i]).release(operands[i]);
            }
        }
        if (instr.tupleLength() > 0 && !instr.has(MachineInstr.LOOSE_TUPLE)) {
            tuples.gather(instr, block);
        }
        defineResults(instr);
        if (instr.kind() != InstrClass.NONE) {
            block.add(instr);
        }
    }

    private void defineResults(MachineInstr instr) {
        MachineValue[] results = instr.results();
        if (results.length > 1 && instr.kind().isMemory()) {
            int start = startOfResults(results);
            for (int i = 0; i < results.length; i++) {
                define(results[i], start + i * results[i].size());
            }
        } else {
            for (MachineValue result : results) {
                if (result.size() > 0) {
                    define(result, registerFor(result, instr));
                    locations.fileOf(result).reserve(result.register(), result.size());
                }
            }
        }
        for (MachineValue result : results) {
            if (result.size() > 0 && !preferences.isRead(result)) {
                locations.fileOf(result).release(result);
            }
        }
        if (instr.has(MachineInstr.ACCUMULATES) && !accumulatesIn(instr, results[0].register())) {
            instr.addWords(1);
        }
    }

    private static boolean accumulatesIn(MachineInstr instr, int register) {
        return instr.operands()[instr.operands().length - 1].register() == register;
    }

    private int startOfResults(MachineValue[] results) {
        RegisterFile file = locations.fileOf(results[0]);
        int size = results[0].size();
        for (int i = 0; i < results.length; i++) {
            int start = preferences.register(results[i]) - i * size;
            if (file.isFree(start, results.length * size)) {
                return start;
            }
        }
        return locations.room(file, results.length * size, false);
    }

    private int registerFor(MachineValue result, MachineInstr instr) {
        RegisterFile file = locations.fileOf(result);
        MachineValue[] operands = instr.operands();
        int last = operands.length - 1;
        // A sum that is wanted elsewhere takes the long form instead, which interpolation lacks.
        boolean wantedElsewhere = file.isFree(preferences.register(result), 1)
                || (preferences.tuple(result) != null
                        && last >= 0
                        && preferences.tuple(operands[last]) != preferences.tuple(result));
        if (instr.has(MachineInstr.ACCUMULATES)
                && instr.kills(last)
                && (!wantedElsewhere || instr.has(MachineInstr.INTERPOLATES))
                && file.isFree(operands[last].register(), 1)) {
            return operands[last].register();
        }
        int register = preferred(result, file);
        boolean takesOver = result.size() == 1 && !instr.has(MachineInstr.WRITES_HALVES);
        for (int i = 0; takesOver && i < operands.length && register == RegisterFile.NOT_FOUND; i++) {
            if (instr.kills(i) && operands[i].size() == 1 && file.isFree(operands[i].register(), 1)) {
                register = operands[i].register();
            }
        }
        return register != RegisterFile.NOT_FOUND ? register : locations.room(file, result.size(), false);
    }

    private int preferred(MachineValue value, RegisterFile file) {
        if (file.isFree(preferences.register(value), value.size())) {
            return preferences.register(value);
        }
        MachineInstr reader = preferences.tuple(value);
        return reader == null ? RegisterFile.NOT_FOUND : tuples.placeFor(value, reader);
    }
}
