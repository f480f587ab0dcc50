package shaderstat.passes.measure.schedule;

import shaderstat.ir.Bits;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;
import shaderstat.passes.measure.machine.Timing;

/**
 * Interleaves code that has its registers, so that fewer instructions wait for the one before. It sees sixteen at a
 * time. If one of them accesses memory, it issues what that one needs and then the access; else the instruction whose
 * operands have been ready longest. Sets of instructions are masks of the window's slots.
 */
public final class WindowScheduler {
    private static final int SLOTS = 16;

    private final Timing timing;
    private final MachineInstr[] window = new MachineInstr[SLOTS];

    /** By slot: all that must be issued first, those that read its results, and when its operands are ready. */
    private final int[] before = new int[SLOTS];

    private final int[] readers = new int[SLOTS];
    private final int[] readyAt = new int[SLOTS];

    /** By register: the slots that touch it, the slot that writes it last, and else when it is ready. */
    private final int[] users;

    private final int[] writers;
    private final int[] registersReadyAt;

    /** The slots of the instructions that keep their order, as a ring. */
    private final int[] queue = new int[SLOTS];

    private int head;
    private int queued;
    private int ordered;
    private int active;
    private int waiting;
    private int newest;
    private int clock;

    public WindowScheduler(MachineProgram program, Timing timing) {
        this.timing = timing;
        users = new int[program.registerCount()];
        writers = new int[users.length];
        registersReadyAt = new int[users.length];
    }

    public void schedule(MachineBlock block) {
        int size = block.size();
        int next = 0;
        for (; next < Math.min(size, SLOTS); next++) {
            admit(block.get(next), next);
        }
        MachineInstr previous = null;
        for (int place = 0; place < size; place++) {
            int slot = previous == null ? choose(false) : chooseAfter(previous);
            previous = window[slot];
            block.set(place, previous);
            issue(slot);
            if (next < size) {
                admit(block.get(next++), slot);
            } else {
                newest = -1;
            }
        }
    }

    private void admit(MachineInstr instr, int slot) {
        int self = 1 << slot;
        int first = 0;
        int ready = clock;
        for (MachineValue operand : instr.operands()) {
            for (int register = operand.register(), end = operand.end(); register < end; register++) {
                users[register] |= self;
                if (writers[register] != 0) {
                    first |= writers[register];
                    readers[Bits.lowest(writers[register])] |= self;
                } else {
                    ready = Math.max(ready, registersReadyAt[register]);
                }
            }
        }
        int overwritten = 0;
        for (MachineValue result : instr.results()) {
            for (int register = result.register(), end = result.end(); register < end; register++) {
                overwritten |= users[register];
                users[register] = self;
                writers[register] = self;
            }
        }
        InstrClass kind = instr.kind();
        if (instr.has(MachineInstr.FIXED) || !(kind.isVectorAlu() || kind == InstrClass.SALU)) {
            first |= instr.isLoad() ? 0 : active & ~ordered;
            overwritten &= ~ordered;
            ordered |= self;
            queue[(head + queued++) % SLOTS] = slot;
        }
        first = (first | overwritten) & ~self;
        for (int rest = first; rest != 0; rest &= rest - 1) {
            first |= before[Bits.lowest(rest)];
        }
        window[slot] = instr;
        before[slot] = first & active;
        waiting |= before[slot] != 0 ? self : 0;
        readers[slot] = 0;
        readyAt[slot] = ready;
        active |= self;
        newest = slot;
    }

    private int chooseAfter(MachineInstr previous) {
        if (queued > 0 && before[queue[head]] == 0 && previous.formsClauseWith(window[queue[head]])) {
            return queue[head];
        }
        return choose(previous.has(MachineInstr.INTERPOLATES));
    }

    /** Switching between interpolation and other work has a cost, so a run of it goes on while it can. */
    private int choose(boolean interpolating) {
        int best = -1;
        int bestKey = Integer.MAX_VALUE;
        for (int rest = (queued == 0 ? active : neededByClause()) & ~waiting; rest != 0; rest &= rest - 1) {
            int slot = Bits.lowest(rest);
            int key = readyAt[slot] - (interpolating && window[slot].has(MachineInstr.INTERPOLATES) ? 1 << 30 : 0);
            if (key < bestKey) {
                best = slot;
                bestKey = key;
            }
        }
        return best >= 0 ? best : queue[head];
    }

    /** What the next access needs, with those that can follow it back to back. */
    private int neededByClause() {
        int needed = 0;
        int clause = 0;
        for (int i = 0; i < queued; i++) {
            int slot = queue[(head + i) % SLOTS];
            if (i > 0 && (!window[queue[head]].formsClauseWith(window[slot]) || (before[slot] & clause) != 0)) {
                break;
            }
            clause |= 1 << slot;
            // The clause may go on beyond the window, and must not be split by what is still to be issued.
            needed |= slot == newest && window[slot].formsClauseWith(window[slot]) ? active : before[slot];
        }
        return needed & ~ordered;
    }

    private void issue(int slot) {
        MachineInstr instr = window[slot];
        int self = 1 << slot;
        clock = Math.max(clock, readyAt[slot]) + timing.issueCycles(instr.kind());
        int done = clock + (instr.isLoad() ? timing.memoryLatency(instr) : timing.latency(instr.kind()));
        active &= ~self;
        for (MachineValue operand : instr.operands()) {
            for (int register = operand.register(), end = operand.end(); register < end; register++) {
                users[register] &= ~self;
            }
        }
        for (MachineValue result : instr.results()) {
            for (int register = result.register(), end = result.end(); register < end; register++) {
                users[register] &= ~self;
                if (writers[register] == self) {
                    writers[register] = 0;
                    registersReadyAt[register] = done;
                }
            }
        }
        for (int rest = waiting; rest != 0; rest &= rest - 1) {
            int other = Bits.lowest(rest);
            before[other] &= ~self;
            waiting &= before[other] == 0 ? ~(1 << other) : -1;
        }
        for (int rest = readers[slot]; rest != 0; rest &= rest - 1) {
            int reader = Bits.lowest(rest);
            readyAt[reader] = Math.max(readyAt[reader], done);
        }
        if ((ordered & self) != 0) {
            ordered &= ~self;
            head = (head + 1) % SLOTS;
            queued--;
        }
    }
}
