package shaderstat.passes.measure.schedule;

import java.util.Arrays;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * Moves instructions past a growing group of others that stay, within a budget of registers.
 *
 * <p>The caller offers the instructions of a range one by one, going up to sink some and going down to hoist some. Each
 * moves or stays. The range is rewritten once, at the end, so a motion takes time in proportion to its length.
 */
final class Motion {
    /** Why an instruction cannot move. */
    enum Obstacle {
        NONE,
        /** It makes or reads a value of the group. */
        VALUE,
        /** The move would change which instruction reads a value last. */
        LAST_READ,
        ORDER,
        /** It and one of the group may touch the same buffer. */
        ALIAS,
        PRESSURE
    }

    private static final int ALIASES = MachineInstr.ORDERED_GLOBAL | MachineInstr.SCALAR_BUFFER;
    private static final int ORDERS = ALIASES | MachineInstr.ORDERED_SHARED;

    private final int vgprBudget;
    private final int sgprBudget;

    /** By value: the motion in which the group last depended on it, and last pinned its last read. */
    private final int[] needed;

    private final int[] pinned;
    private int motion;

    private MachineInstr[] moved = new MachineInstr[64];
    private MachineInstr[] stayed = new MachineInstr[64];
    private int movedCount;
    private int stayedCount;
    private int orders;

    /** The group's highest pressure, and what is live at the place that instructions move to. */
    private int peakVgprs;

    private int peakSgprs;
    private int landingVgprs;
    private int landingSgprs;

    Motion(int valueCount, int vgprBudget, int sgprBudget) {
        this.vgprBudget = vgprBudget;
        this.sgprBudget = sgprBudget;
        needed = new int[valueCount];
        pinned = new int[valueCount];
    }

    int moved() {
        return movedCount;
    }

    int stayed() {
        return stayedCount;
    }

    void start() {
        motion++;
        movedCount = 0;
        stayedCount = 0;
        orders = 0;
        peakVgprs = 0;
        peakSgprs = 0;
    }

    /** Adds to the group, going up. With {@code strict}, nothing that shares an operand with it may pass. */
    void keepAbove(MachineInstr instr, boolean strict) {
        if (stayedCount == 0) {
            landingVgprs = instr.vgprsAfter();
            landingSgprs = instr.sgprsAfter();
        }
        MachineValue[] operands = instr.operands();
        for (int i = 0; i < operands.length; i++) {
            needed[operands[i].id()] = motion;
            if (operands[i].size() > 0 && (strict || instr.kills(i))) {
                pinned[operands[i].id()] = motion;
            }
        }
        keep(instr);
    }

    /** Adds to the group, going down. */
    void keepBelow(MachineInstr instr) {
        if (stayedCount == 0) {
            landingVgprs = instr.vgprsAfter() - instr.vgprChange();
            landingSgprs = instr.sgprsAfter() - instr.sgprChange();
        }
        dependOn(instr);
        for (MachineValue operand : instr.operands()) {
            if (operand.size() > 0) {
                pinned[operand.id()] = motion;
            }
        }
        keep(instr);
    }

    private void keep(MachineInstr instr) {
        orders |= instr.flags() & ORDERS;
        peakVgprs = Math.max(peakVgprs, instr.vgprs());
        peakSgprs = Math.max(peakSgprs, instr.sgprs());
        stayed = stayedCount < stayed.length ? stayed : Arrays.copyOf(stayed, stayedCount * 2);
        stayed[stayedCount++] = instr;
    }

    /** Keeps the readers of its results from being hoisted. */
    void dependOn(MachineInstr instr) {
        for (MachineValue result : instr.results()) {
            needed[result.id()] = motion;
        }
    }

    boolean readsGroup(MachineInstr instr) {
        for (MachineValue operand : instr.operands()) {
            if (needed[operand.id()] == motion) {
                return true;
            }
        }
        return false;
    }

    boolean feedsGroup(MachineInstr instr) {
        for (MachineValue result : instr.results()) {
            if (needed[result.id()] == motion) {
                return true;
            }
        }
        return false;
    }

    /** Moves it below the group, unless something is in the way. */
    Obstacle sink(MachineInstr instr) {
        if (isOrdered(instr)) {
            return orderOf(instr);
        }
        if (feedsGroup(instr)) {
            return Obstacle.VALUE;
        }
        for (MachineValue operand : instr.operands()) {
            if (pinned[operand.id()] == motion) {
                return Obstacle.LAST_READ;
            }
        }
        return move(instr, -instr.vgprChange(), -instr.sgprChange(), 0, 0);
    }

    /** Moves it above the group, unless something is in the way. */
    Obstacle hoist(MachineInstr instr, boolean strict) {
        if (isOrdered(instr)) {
            return orderOf(instr);
        }
        if (readsGroup(instr)) {
            return Obstacle.VALUE;
        }
        MachineValue[] operands = instr.operands();
        for (int i = 0; i < operands.length; i++) {
            if (pinned[operands[i].id()] == motion && (strict || instr.kills(i))) {
                return Obstacle.LAST_READ;
            }
        }
        return move(instr, instr.vgprChange(), instr.sgprChange(), instr.vgprChange(), instr.sgprChange());
    }

    private boolean isOrdered(MachineInstr instr) {
        return (instr.flags() & orders) != 0 || instr.kind() == InstrClass.EXPORT;
    }

    private Obstacle orderOf(MachineInstr instr) {
        return instr.kind().isMemory() && (instr.flags() & orders & ALIASES) != 0 ? Obstacle.ALIAS : Obstacle.ORDER;
    }

    private Obstacle move(MachineInstr instr, int moreVgprs, int moreSgprs, int ownVgprs, int ownSgprs) {
        int vgprs = Math.max(peakVgprs + moreVgprs, landingVgprs + ownVgprs + instr.vgprs() - instr.vgprsAfter());
        int sgprs = Math.max(peakSgprs + moreSgprs, landingSgprs + ownSgprs + instr.sgprs() - instr.sgprsAfter());
        if (!allows(vgprs, sgprs)) {
            return Obstacle.PRESSURE;
        }
        peakVgprs += moreVgprs;
        peakSgprs += moreSgprs;
        landingVgprs += moreVgprs;
        landingSgprs += moreSgprs;
        moved = movedCount < moved.length ? moved : Arrays.copyOf(moved, movedCount * 2);
        moved[movedCount++] = instr;
        return Obstacle.NONE;
    }

    boolean allows(int vgprs, int sgprs) {
        return vgprs <= vgprBudget && sgprs <= sgprBudget;
    }

    /** Rewrites the range that ends at {@code last}, and returns where the group's lowest instruction now is. */
    int finishSinking(MachineBlock block, int last) {
        if (movedCount > 0) {
            int first = last + 1 - movedCount - stayedCount;
            MachineInstr top = block.get(first);
            for (int i = 0; i < movedCount; i++) {
                block.set(last - i, moved[i]);
            }
            for (int i = 0; i < stayedCount; i++) {
                block.set(last - movedCount - i, stayed[i]);
            }
            recount(block, first, last, top);
        }
        return last - movedCount;
    }

    /** Rewrites the range that starts at {@code first}, and returns where the group's highest instruction now is. */
    int finishHoisting(MachineBlock block, int first) {
        if (movedCount > 0) {
            MachineInstr top = block.get(first);
            for (int i = 0; i < movedCount; i++) {
                block.set(first + i, moved[i]);
            }
            for (int i = 0; i < stayedCount; i++) {
                block.set(first + movedCount + i, stayed[i]);
            }
            recount(block, first, first + movedCount + stayedCount - 1, top);
        }
        return first + movedCount;
    }

    /** Updates the pressure of a reordered range, in which {@code top} used to be first. */
    static void recount(MachineBlock block, int first, int last, MachineInstr top) {
        int vgprs = top.vgprsAfter() - top.vgprChange();
        int sgprs = top.sgprsAfter() - top.sgprChange();
        for (int i = first; i <= last; i++) {
            MachineInstr instr = block.get(i);
            instr.follow(vgprs, sgprs);
            vgprs = instr.vgprsAfter();
            sgprs = instr.sgprsAfter();
        }
    }
}
