package shaderstat.passes.measure.select;

import shaderstat.ir.CostClass;
import shaderstat.ir.IntList;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;

/**
 * Adds the instructions that wait for results, and those that announce runs of loads.
 *
 * <p>Vector loads return in order, so waiting for one covers all before it. Scalar loads return in any order, so a wait
 * covers all that have been issued: they are grouped in batches of those that can be issued together.
 */
final class Waits {
    private final Listing listing;
    private final Unit[] units;
    private final Schedule schedule;
    private final AccessGroups groups;
    private final InstrCounter tally;
    private final boolean clauses;
    private final boolean aluDelays;

    /** By value: the number of the load or batch that it comes with, and the unit that serves that. */
    private final int[] tickets;

    private final Unit[] servers;

    private int vectorIssued;
    private int vectorDone;
    private int ldsIssued;
    private int ldsDone;
    private int lastVectorLoad;
    private int vectorClauseLength;

    /** By batch: its step, and how many loads it has. Batch 0 stands for none. */
    private final IntList batchSteps = new IntList();

    private final IntList batchSizes = new IntList();
    private int batchesDone;

    private boolean delayHasRoom;
    private int lastSlowWait;

    Waits(AnalysedShader program, InstrCounter tally) {
        listing = program.listing();
        units = program.placement().units;
        schedule = program.schedule();
        groups = program.groups();
        this.tally = tally;
        clauses = program.target().gpu().has(Feature.CLAUSES);
        aluDelays = program.target().gpu().has(Feature.ALU_DELAYS);
        tickets = new int[listing.size];
        servers = new Unit[listing.size];
        batchSteps.add(-1);
        batchSizes.add(0);
    }

    void visit(int entry, int step) {
        boolean waits = false;
        int batch = 0;
        if (listing.ops[entry] == Op.EXTRACT) {
            share(listing.operand(entry, 0), entry);
            return;
        }
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int value = listing.operands[slot];
            int ticket = tickets[value];
            Unit server = servers[value];
            if (server == Unit.VMEM && ticket > vectorDone) {
                vectorDone = ticket;
                waits = true;
            } else if (server == Unit.LDS && ticket > ldsDone) {
                ldsDone = ticket;
                waits = true;
            } else if (server == Unit.SMEM) {
                batch = Math.max(batch, ticket);
            }
        }
        if (batch > batchesDone) {
            batchesDone = batch;
            waits = true;
        }
        tally.other(waits ? 1 : 0);
        if (groups.leaders[entry] != 0) {
            share(groups.leaders[entry], entry);
        } else if (units[entry].isMemory() && listing.ops[entry] != Op.STORE && listing.ops[entry] != Op.STORE_VAR) {
            issue(entry, step, batch);
        } else if (aluDelays && units[entry] == Unit.VALU) {
            delay(entry, step);
        }
    }

    private void share(int source, int entry) {
        tickets[entry] = tickets[source];
        servers[entry] = servers[source];
    }

    private void issue(int load, int step, int neededBatch) {
        servers[load] = units[load];
        if (units[load] == Unit.LDS) {
            tickets[load] = ++ldsIssued;
        } else if (units[load] == Unit.VMEM) {
            tickets[load] = ++vectorIssued;
            boolean joins = lastVectorLoad != 0
                    && schedule.issues[load] <= schedule.steps[lastVectorLoad]
                    && listing.operand(load, 0) == listing.operand(lastVectorLoad, 0);
            vectorClauseLength = joins ? vectorClauseLength + 1 : 1;
            tally.other(clauses && vectorClauseLength == 2 ? 1 : 0);
            lastVectorLoad = load;
        } else {
            tickets[load] = joinBatch(load, step, neededBatch);
        }
    }

    /** The earliest batch that the load can be issued with, which is a new one if there is none. */
    private int joinBatch(int load, int step, int neededBatch) {
        int batch = batchSteps.size();
        while (batch - 1 > neededBatch && batchSteps.get(batch - 1) >= schedule.issues[load]) {
            batch--;
        }
        if (batch == batchSteps.size()) {
            batchSteps.add(step);
            batchSizes.add(0);
        }
        int before = batchSizes.get(batch);
        // An image mostly comes with its sampler.
        int loads = listing.ops[load] == Op.DESCRIPTOR && listing.space(load) == Space.IMAGE ? 2 : 1;
        batchSizes.set(batch, before + loads);
        tally.other(clauses && before < 2 && before + loads >= 2 ? 1 : 0);
        return batch;
    }

    /**
     * A chain of dependent instructions needs delays, each of which can name two dependencies; anything looser is
     * interleaved by the scheduler. A transcendental result needs a wait of its own.
     */
    private void delay(int entry, int step) {
        boolean dependent = false;
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int value = listing.operands[slot];
            int made = schedule.steps[value];
            if (listing.ops[value].costClass() == CostClass.TRANSCENDENTAL && made > lastSlowWait) {
                lastSlowWait = step;
                tally.other(1);
                return;
            }
            dependent |= units[value] == Unit.VALU && made == step - 1;
        }
        if (dependent) {
            tally.other(delayHasRoom ? 0 : 1);
            delayHasRoom = !delayHasRoom;
        }
    }
}
