package shaderstat.passes.measure.select;

import shaderstat.ir.Op;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.loop.LoopAnalysis;
import shaderstat.passes.loop.TripCount;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * Estimates the cycles that one wave takes. Within a block, independent work hides a result's latency, so the block
 * lasts as long as the greater of its issue time and its longest chain of dependencies. Blocks are weighted by how often
 * they are expected to run.
 */
final class Timeline {
    /** RADV's guesses for the iterations of a loop that is in no other, in one other, and in more. */
    private static final int[] GUESSED_TRIPS = {8, 4, 2};

    // RADV's guesses for how often one side of an if runs.
    private static final double UNIFORM_SIDE = 0.5;
    private static final double DIVERGENT_SIDE = 0.75;

    /** Past this the figure means nothing, and must not overflow. */
    private static final double MAX_WEIGHT = 1 << 20;

    private final Listing listing;
    private final Placement placement;
    private final Schedule schedule;
    private final AccessGroups groups;
    private final int aluLatency;
    private final int smemLatency;
    private final int smemMissLatency;
    private final int vmemLatency;
    private final int ldsLatency;

    /** By value: when it can be read. */
    private final long[] ready;

    /** By step: when all before it was done. */
    private final long[] reached;

    /** By a region's opener. */
    private final double[] weights;

    private long clock;
    private long horizon;
    private long blockStart;
    private double weight = 1;
    private double total;
    private int loopsSeen;

    Timeline(AnalysedShader program) {
        listing = program.listing();
        placement = program.placement();
        schedule = program.schedule();
        groups = program.groups();
        GpuModel gpu = program.target().gpu();
        aluLatency = gpu.limit(HardwareLimit.ALU_LATENCY);
        smemLatency = gpu.limit(HardwareLimit.SMEM_LATENCY);
        smemMissLatency = gpu.limit(HardwareLimit.SMEM_MISS_LATENCY);
        vmemLatency = gpu.limit(HardwareLimit.VMEM_LATENCY);
        ldsLatency = gpu.limit(HardwareLimit.LDS_LATENCY);
        ready = new long[listing.size];
        reached = new long[schedule.length];
        weights = new double[listing.size];
        weights[Listing.ENTRY] = 1;
    }

    long latency() {
        return Math.round(total);
    }

    void visit(int entry, int step, long issueCycles) {
        reached[step] = Math.max(clock, horizon);
        Unit unit = placement.units[entry];
        long start = unit.isMemory() ? reached[Math.min(step, schedule.issues[entry])] : clock;
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            start = Math.max(start, ready[listing.operands[slot]]);
        }
        clock += issueCycles;
        if (listing.ops[entry] == Op.EXTRACT) {
            ready[entry] = start;
        } else if (groups.leaders[entry] != 0 && listing.ops[entry] == Op.LOAD) {
            ready[entry] = ready[groups.leaders[entry]];
        } else {
            horizon = Math.max(horizon, start + issueCycles);
            ready[entry] = start + Math.max(issueCycles, latencyOf(entry));
        }
        if (listing.kinds[entry] != EntryKind.INSTR) {
            endBlock(entry);
        }
    }

    private int latencyOf(int entry) {
        return switch (placement.units[entry]) {
            case NONE, SALU -> 0;
            case VALU -> aluLatency;
            case SMEM ->
                listing.ops[entry] == Op.LOAD && !listing.isFloating(listing.operand(entry, 1))
                        ? smemMissLatency
                        : smemLatency;
            case VMEM -> vmemLatency;
            case LDS -> ldsLatency;
        };
    }

    private void endBlock(int marker) {
        clock = Math.max(clock, horizon);
        total += weight * (clock - blockStart);
        blockStart = clock;
        double outer = weights[listing.regions[marker]];
        int owner = listing.owners[marker];
        weight = switch (listing.kinds[marker]) {
            case IF, ELSE -> outer * (placement.isDivergent(owner) ? DIVERGENT_SIDE : UNIFORM_SIDE);
            case LOOP -> Math.min(MAX_WEIGHT, outer * trips(marker));
            case LATCH -> weights[owner];
            default -> outer;
        };
        weights[marker] = weight;
    }

    /** A known count is used as it is, or unrolling a long loop would seem to make it slower. */
    private long trips(int loop) {
        // Analysis is told of an inner loop so that it spends no time on a guess.
        TripCount count = new LoopAnalysis(listing.loops.get(loopsSeen++), true).count();
        if (count.isExact()) {
            return count.trips() < 0 ? Long.MAX_VALUE : Math.max(1, count.trips());
        }
        return GUESSED_TRIPS[Math.min(schedule.loopDepths[loop], GUESSED_TRIPS.length) - 1];
    }
}
