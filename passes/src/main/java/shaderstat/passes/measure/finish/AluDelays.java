package shaderstat.passes.measure.finish;

import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;
import shaderstat.passes.measure.machine.Timing;

/**
 * Decides where a chip that does not interlock its ALUs needs a hint that an operand is not yet ready. One hint can also
 * serve a second instruction, if that follows closely.
 */
final class AluDelays {
    /** A hint cannot name a producer further back than this. */
    private static final int REACH = 4;

    private static final int MAX_SKIP = 5;

    /** A transcendental result must be waited for outright within this many instructions, where that hazard exists. */
    private static final int HAZARD_REACH = 5;

    private final Timing timing;

    /** By register: when it is ready, the count of VALU instructions when it was written, and its producer's class. */
    private final int[] readyAt;

    private final int[] writtenAt;
    private final InstrClass[] producers;
    private int clock;
    private int valus;
    private int settled;
    private int sinceHint = Integer.MAX_VALUE;

    AluDelays(int registers, Timing timing) {
        this.timing = timing;
        readyAt = new int[registers];
        writtenAt = new int[registers];
        producers = new InstrClass[registers];
    }

    void startBlock() {
        sinceHint = Integer.MAX_VALUE;
    }

    /** Whether it reads a transcendental result too soon. If so, all VALU work now counts as complete. */
    boolean needsHazardWait(MachineInstr instr) {
        for (MachineValue operand : instr.operands()) {
            int register = operand.register();
            if (operand.isVector()
                    && instr.kind().isVectorAlu()
                    && producers[register] == InstrClass.TRANSCENDENTAL
                    && writtenAt[register] > settled
                    && valus - writtenAt[register] < HAZARD_REACH) {
                settled = valus;
                clock += timing.latency(InstrClass.TRANSCENDENTAL);
                return true;
            }
        }
        return false;
    }

    /** To be shown every instruction. Returns whether it needs a new hint before it. */
    boolean needsHint(MachineInstr instr) {
        InstrClass kind = instr.kind();
        boolean alu = kind.isVectorAlu() || kind == InstrClass.SALU;
        int ready = alu ? readyAt(instr) : clock;
        boolean delayed = ready > clock;
        boolean shares = delayed && sinceHint <= MAX_SKIP;
        if (delayed) {
            sinceHint = shares ? Integer.MAX_VALUE : 0;
        }
        sinceHint += sinceHint < Integer.MAX_VALUE ? 1 : 0;
        valus += kind.isVectorAlu() ? 1 : 0;
        for (MachineValue result : instr.results()) {
            if (result.register() >= 0) {
                readyAt[result.register()] = alu ? ready + timing.latency(kind) : 0;
                writtenAt[result.register()] = valus;
                producers[result.register()] = kind;
            }
        }
        clock = ready + timing.issueCycles(kind);
        return delayed && !shares;
    }

    private int readyAt(MachineInstr instr) {
        int ready = clock;
        for (MachineValue operand : instr.operands()) {
            int register = operand.register();
            if (register < 0 || readyAt[register] <= ready) {
                continue;
            }
            boolean fromVector = producers[register].isVectorAlu();
            // A comparison's mask is forwarded to the select that reads it.
            boolean forwarded =
                    fromVector && !operand.isVector() && instr.kind().isVectorAlu();
            boolean near = valus - writtenAt[register] < REACH || producers[register] != InstrClass.VALU;
            ready = near && !forwarded ? readyAt[register] : ready;
        }
        return ready;
    }
}
