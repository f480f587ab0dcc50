package shaderstat.passes.measure.registers;

import shaderstat.ir.CostClass;
import shaderstat.ir.IntList;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * Liveness over the schedule. It fills in a {@link Pressure}.
 *
 * <p>It is one backward walk. What a loop reads from outside is live through all of it, and what only the else side
 * reads is not live in the then side: the lanes that run there do not need it.
 */
public final class Liveness {
    /** With this much live, far past any register file, the sides of an if are not told apart. It keeps nests linear. */
    private static final int HOPELESS = 2048;

    /** By operand slot: whether the value dies there. */
    public final boolean[] kills;

    private final Listing listing;
    private final Placement placement;
    private final Schedule schedule;
    private final InstructionSet instructions;
    private final Pressure pressure;
    private final boolean fragment;

    private final boolean[] live;

    /** The values in the order in which they became live, and where each open if or else side starts in that log. */
    private final IntList log = new IntList();

    private final int[] logMarks;

    /** By loop: a list of the values from outside that it reads, as pairs of a value and the previous pair. */
    private final int[] held;

    private final IntList heldPairs = new IntList();

    private int halves;
    private int sgprs;

    public Liveness(Listing listing, Placement placement, Schedule schedule, WaveTarget target, Pressure pressure) {
        this.listing = listing;
        this.placement = placement;
        this.schedule = schedule;
        instructions = target.gpu().instructions();
        this.pressure = pressure;
        fragment = target.stage() == Stage.FS;
        kills = new boolean[listing.operandCount];
        live = new boolean[listing.size];
        logMarks = new int[listing.size];
        held = new int[listing.size];
    }

    public void compute() {
        if (!listing.loops.isEmpty()) {
            findHeldValues();
        }
        for (int step = schedule.length - 1; step >= 0; step--) {
            int entry = schedule.order[step];
            if (listing.kinds[entry] == EntryKind.INSTR) {
                visit(entry, step);
            } else {
                visitMarker(entry, step);
            }
        }
    }

    private void findHeldValues() {
        int[] loopsByDepth = new int[listing.loops.size()];
        int[] depths = new int[listing.size];
        int[] heldBy = new int[listing.size];
        int depth = 0;
        heldPairs.add(0);
        for (int step = 0; step < schedule.length; step++) {
            int entry = schedule.order[step];
            depths[entry] = isPreloaded(entry) ? 0 : depth;
            for (int slot = listing.from[entry]; depth > 0 && slot <= listing.to[entry]; slot++) {
                boolean implicit = slot == listing.to[entry];
                int value = implicit ? Listing.ENTRY : listing.operands[slot];
                if ((!implicit || interpolates(entry)) && depths[value] < depth && !listing.isFloating(value)) {
                    int loop = loopsByDepth[depths[value]];
                    if (heldBy[value] != loop) {
                        heldBy[value] = loop;
                        heldPairs.add(value);
                        heldPairs.add(held[loop]);
                        held[loop] = heldPairs.size() - 2;
                    }
                }
            }
            if (listing.kinds[entry] == EntryKind.LOOP) {
                loopsByDepth[depth++] = entry;
            } else if (listing.kinds[entry] == EntryKind.END_LOOP) {
                depth--;
            }
        }
    }

    /** Whether the value is in a register from the start, wherever its load stands. */
    private boolean isPreloaded(int entry) {
        return listing.ops[entry] == Op.LOAD && placement.units[entry] == Unit.NONE;
    }

    private boolean interpolates(int entry) {
        if (!fragment || listing.ops[entry] != Op.LOAD) {
            return false;
        }
        Resource resource = listing.instrs[entry].resource();
        return resource.space() == Space.INPUT && resource.builtIn() == Resource.NONE && !resource.has(Resource.FLAT);
    }

    private void visit(int entry, int step) {
        int after = halves;
        pressure.liveSgprs[step] = sgprs;
        int size = pressure.halves[entry];
        if (!isPreloaded(entry)) {
            drop(entry);
        }
        int between = halves;
        readOperands(entry);
        if (interpolates(entry)) {
            read(Listing.ENTRY);
        }
        int temporaries = placement.units[entry] == Unit.VALU
                ? 2 * listing.vectorCost(entry, instructions).vgprs()
                : 0;
        int copies = copiedOperands(entry);
        pressure.liveHalves[step] = Math.max(after, halves + copies) + temporaries;
        pressure.freshHalves[step] =
                (halves == between && listing.ops[entry] != Op.PHI ? size : 0) + copies + temporaries;
    }

    /** A vector memory instruction reads VGPRs only, so its constant and scalar data are copied there first. */
    private int copiedOperands(int entry) {
        int copied = 0;
        if (placement.units[entry] == Unit.VMEM && listing.ops[entry].costClass() == CostClass.TEXTURE) {
            for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
                int operand = listing.operands[slot];
                copied += listing.ops[operand] == Op.DESCRIPTOR || placement.inVgpr(operand) ? 0 : 2;
            }
        }
        return copied;
    }

    private void visitMarker(int marker, int step) {

        int owner = listing.owners[marker];
        int savedMask = placement.isDivergent(owner) ? pressure.maskSgprs : 0;
        switch (listing.kinds[marker]) {
            case END_IF -> {
                sgprs += savedMask;
                logMarks[marker] = log.size();
            }
            case ELSE -> suspendElseSide(marker, logMarks[listing.ends[owner]]);
            case IF -> {
                sgprs -= savedMask;
                for (int i = logMarks[listing.ends[owner]]; i < logMarks[listing.middles[owner]]; i++) {
                    read(log.get(i));
                }
            }
            case END_LOOP -> {
                sgprs += 2 * savedMask;
                for (int pair = held[owner]; pair != 0; pair = heldPairs.get(pair + 1)) {
                    read(heldPairs.get(pair));
                }
            }
            case LOOP -> sgprs -= 2 * savedMask;
            default -> {}
        }
        readOperands(marker);
        pressure.liveHalves[step] = halves;
        pressure.liveSgprs[step] = sgprs;
    }

    /** Keeps in the log what the else side needs from outside, and takes it out of the live set until the if. */
    private void suspendElseSide(int marker, int start) {
        if (halves + sgprs > HOPELESS) {
            logMarks[marker] = start;
            return;
        }
        int kept = start;
        for (int i = start; i < log.size(); i++) {
            int value = log.get(i);
            if (live[value]) {
                drop(value);
                log.set(kept++, value);
            }
        }
        while (log.size() > kept) {
            log.removeLast();
        }
        logMarks[marker] = kept;
    }

    private void readOperands(int entry) {
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int value = listing.operands[slot];
            if (!live[value] && !listing.isFloating(value)) {
                kills[slot] = true;
                read(value);
            }
        }
    }

    private void read(int value) {
        if (!live[value]) {
            live[value] = true;
            log.add(value);
            halves += pressure.halves[value];
            sgprs += pressure.sgprs[value];
        }
    }

    private void drop(int value) {
        if (live[value]) {
            live[value] = false;
            halves -= pressure.halves[value];
            sgprs -= pressure.sgprs[value];
        }
    }
}
