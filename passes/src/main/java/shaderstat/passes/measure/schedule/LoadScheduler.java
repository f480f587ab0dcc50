package shaderstat.passes.measure.schedule;

import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.measure.machine.Demand;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.registers.WaveLimits;
import shaderstat.passes.measure.schedule.Motion.Obstacle;

/**
 * Puts independent work between each load and its first reader: from before the load, and then from after that reader.
 *
 * <p>That takes registers. As ACO does, it first settles on a number of waves that it is willing to come down to, and
 * then moves only what fits in their registers. The more waves there are to hide latency, the less far it looks.
 */
public final class LoadScheduler {
    /** Left free for the allocator's copies. */
    private static final int SPARE_VGPRS = 2;

    /** With this many waves, of a SIMD that holds ten, nothing would be moved. */
    private static final int IDLE_WAVES = 16;

    /** How many instructions are looked at for each that may be moved. */
    private static final int VECTOR_REACH = 4;

    private static final int SCALAR_REACH = 2;
    private static final int LDS_MOVES = 32;
    private static final int PARAMETER_MOVES = 10;
    private static final int LDS_WINDOW = 64;
    private static final int POSITION_MOVES = 512;

    /** The instructions that cover a scalar load, for a wave that is alone. */
    private static final int SCALAR_COVER = 10;

    private final MachineProgram program;
    private final Motion motion;
    private final Clauses clauses;
    private final int waves;
    private final int vectorMoves;
    private final int scalarMoves;
    private final int positionMoves;

    private MachineBlock block = new MachineBlock();

    /** The first reader of the latest scalar load, and how many more instructions that load could use before it. */
    private int scalarReader;

    private int scalarShortfall;

    public LoadScheduler(MachineProgram program, GpuModel gpu, WaveLimits limits, Demand demand) {
        this.program = program;
        int target = limits.schedulingWaves(demand.vgprs(), demand.sgprs());
        motion = new Motion(program.valueCount(), limits.vgprsFor(target) - SPARE_VGPRS, limits.sgprsFor(target));
        clauses = new Clauses(motion);
        positionMoves = gpu.has(Feature.PRIMITIVE_SHADERS) ? POSITION_MOVES / 4 : POSITION_MOVES;
        waves = limits.inTenSlots(target);
        int eagerness = Math.max(1, IDLE_WAVES - waves);
        vectorMoves = gpu.limit(HardwareLimit.LOAD_WINDOW) * eagerness / IDLE_WAVES;
        scalarMoves = gpu.limit(HardwareLimit.SCALAR_LOAD_WINDOW) * eagerness / IDLE_WAVES;
    }

    /** Returns what the code then needs. */
    public Demand schedule() {
        Demand demand = new Demand();
        for (MachineBlock next : program.blocks()) {
            block = next;
            Splits.insert(block);
            scheduleBlock();
            Splits.remove(block, demand);
        }
        return demand;
    }

    private void scheduleBlock() {
        scalarReader = 0;
        for (int i = 0; i < block.size(); i++) {
            MachineInstr instr = block.get(i);
            if (instr.has(MachineInstr.POSITION)) {
                raisePosition(i);
            } else if (instr.isLoad()) {
                switch (instr.kind()) {
                    case VMEM -> coverVectorLoad(instr, i);
                    case SMEM -> coverScalarLoad(instr, i);
                    default -> coverLdsLoad(instr, i);
                }
            }
        }
    }

    private void coverVectorLoad(MachineInstr load, int index) {
        motion.start();
        motion.keepAbove(load, false);
        boolean full = false;
        int partner = -1;
        for (int i = index - 1; isInReach(i, index, vectorMoves, VECTOR_REACH); i--) {
            MachineInstr instr = block.get(i);
            if (load.formsClauseWith(instr)) {
                // Joining brings the earlier load nearer to its reader, so it must not be far.
                partner = motion.stayed() < 2 * waves + motion.moved() ? i : -1;
                break;
            }
            if (robsScalarLoad(i, index)) {
                break;
            }
            boolean mayMove = !full && !(instr.kind() == InstrClass.VMEM && instr.isLoad());
            Obstacle obstacle = mayMove ? sink(instr, i) : Obstacle.ORDER;
            if (obstacle == Obstacle.ALIAS) {
                break;
            }
            full |= obstacle == Obstacle.PRESSURE;
            if (obstacle != Obstacle.NONE) {
                motion.keepAbove(instr, false);
            }
        }
        int covered = motion.moved();
        int place = motion.finishSinking(block, index);
        if (partner >= 0) {
            clauses.join(block, partner, place);
        }
        hoistAboveReader(load, index, vectorMoves - covered, vectorMoves * VECTOR_REACH);
    }

    private void coverScalarLoad(MachineInstr load, int index) {
        boolean ofBuffer = load.has(MachineInstr.SCALAR_BUFFER);
        motion.start();
        motion.keepAbove(load, true);
        for (int i = index - 1; isInReach(i, index, scalarMoves, SCALAR_REACH) && !robsScalarLoad(i, index); i--) {
            MachineInstr instr = block.get(i);
            // Only a descriptor, which a vector load may be waiting for, is worth delaying a near vector load.
            if ((instr.kind() == InstrClass.VMEM && (ofBuffer || motion.stayed() >= 4 * waves))
                    || (instr.kind() == InstrClass.SMEM && ofBuffer)) {
                break;
            }
            Obstacle obstacle = instr.kind() == InstrClass.LDS ? Obstacle.ORDER : sink(instr, i);
            if (obstacle == Obstacle.PRESSURE || obstacle == Obstacle.ALIAS) {
                break;
            }
            if (obstacle != Obstacle.NONE) {
                motion.keepAbove(instr, true);
            }
        }
        int left = scalarMoves - motion.moved();
        motion.finishSinking(block, index);
        left = hoistAboveReader(load, index, left, scalarMoves * SCALAR_REACH);
        scalarShortfall = SCALAR_COVER - waves - (scalarMoves - left);
    }

    private void coverLdsLoad(MachineInstr load, int index) {
        int moves = load.kind() == InstrClass.LDS ? LDS_MOVES : PARAMETER_MOVES;
        motion.start();
        motion.keepAbove(load, false);
        for (int i = index - 1; i >= Math.max(0, index - LDS_WINDOW) && motion.moved() < moves; i--) {
            MachineInstr instr = block.get(i);
            if (instr.kind() == InstrClass.LDS || instr.kind() == InstrClass.PARAMETER_LOAD) {
                motion.keepAbove(instr, false);
            } else if (endsLdsRange(instr) || motion.sink(instr) != Obstacle.NONE) {
                break;
            }
        }
        int left = moves - motion.moved();
        motion.finishSinking(block, index);
        hoistAboveReader(load, index, left, LDS_WINDOW);
    }

    private static boolean endsLdsRange(MachineInstr instr) {
        return instr.has(MachineInstr.FIXED) || instr.kind() == InstrClass.VMEM || instr.kind() == InstrClass.SMEM;
    }

    /** The rasteriser can start as soon as it has the position. */
    private void raisePosition(int index) {
        motion.start();
        motion.keepAbove(block.get(index), false);
        for (int i = index - 1; isInReach(i, index, positionMoves, 1) && !endsLdsRange(block.get(i)); i--) {
            Obstacle obstacle = motion.sink(block.get(i));
            if (obstacle == Obstacle.PRESSURE) {
                break;
            }
            if (obstacle != Obstacle.NONE) {
                motion.keepAbove(block.get(i), false);
            }
        }
        motion.finishSinking(block, index);
    }

    private boolean isInReach(int i, int index, int moves, int reach) {
        return i >= 0
                && index - i < moves * reach
                && motion.moved() < moves
                && !block.get(i).has(MachineInstr.FIXED);
    }

    private boolean robsScalarLoad(int i, int index) {
        return index <= scalarReader && i < scalarReader && scalarShortfall >= 0;
    }

    private Obstacle sink(MachineInstr instr, int i) {
        Obstacle obstacle = motion.sink(instr);
        scalarShortfall += obstacle == Obstacle.NONE && i < scalarReader ? 1 : 0;
        return obstacle;
    }

    /** Looks below {@code index}, where the load stood. Returns how many of the moves are left. */
    private int hoistAboveReader(MachineInstr load, int index, int moves, int window) {
        boolean scalar = load.kind() == InstrClass.SMEM;
        boolean lds = !scalar && load.kind() != InstrClass.VMEM;
        int end = Math.min(block.size(), index + window);
        int left = moves;
        int reader = -1;
        motion.start();
        motion.dependOn(load);
        for (int i = index + 1; i < end && left > 0; i++) {
            MachineInstr instr = block.get(i);
            boolean vector = instr.kind() == InstrClass.VMEM;
            // A later vector load needs its own cover more than a scalar load does.
            if (lds
                    ? endsLdsRange(instr)
                    : instr.has(MachineInstr.FIXED) || (scalar && vector && motion.readsGroup(instr))) {
                break;
            }
            if (reader < 0 && !motion.readsGroup(instr)) {
                left -= lds ? 0 : 1;
            } else {
                Obstacle obstacle = motion.hoist(instr, scalar);
                if ((obstacle == Obstacle.PRESSURE && !lds) || (obstacle == Obstacle.ALIAS && scalar)) {
                    break;
                }
                reader = reader < 0 ? i : reader;
                if (obstacle == Obstacle.NONE) {
                    left--;
                } else {
                    motion.keepBelow(instr);
                }
            }
            if (vector && !scalar) {
                motion.dependOn(instr);
            }
        }
        int place = reader < 0 ? 0 : motion.finishHoisting(block, reader);
        scalarReader = scalar ? place : scalarReader;
        return left;
    }
}
