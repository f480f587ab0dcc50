package shaderstat.passes.measure.finish;

import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;
import shaderstat.passes.measure.machine.Timing;

/** Counts the cycles of one wave that has a SIMD to itself, as instructions wait for their operands and their units. */
final class WaveClock {
    private final Timing timing;

    /** The waves of a workgroup that share this SIMD, and so take turns on the way to a barrier. */
    private final int sharers;

    private final long[] readyAt;
    private long now;
    private long vectorUnitFreeAt;
    private long slowUnitFreeAt;
    private long lastBarrier;
    private long workSinceBarrier;

    WaveClock(int registers, Timing timing, int sharers) {
        this.timing = timing;
        this.sharers = sharers;
        readyAt = new long[registers];
    }

    long now() {
        return now;
    }

    void waitUntil(long time) {
        now = Math.max(now, time);
    }

    void issue(MachineInstr instr) {
        InstrClass kind = instr.kind();
        if (kind == InstrClass.RUN) {
            now += timing.runCycles(instr);
        } else if (timing.isPipelined()) {
            issuePipelined(instr, kind);
        } else {
            now += timing.issueCycles(kind);
            workSinceBarrier += kind.isVectorAlu() ? timing.issueCycles(kind) : 0;
        }
        if (kind == InstrClass.BARRIER) {
            waitUntil(lastBarrier + workSinceBarrier * sharers);
            lastBarrier = now;
            workSinceBarrier = 0;
        }
    }

    private void issuePipelined(MachineInstr instr, InstrClass kind) {
        for (MachineValue operand : instr.operands()) {
            if (operand.register() >= 0) {
                waitUntil(readyAt[operand.register()]);
            }
        }
        boolean vector = kind.isVectorAlu();
        for (int pass = timing.passes(instr); pass > 0; pass--) {
            if (vector) {
                int cycles = timing.issueCycles(kind);
                waitUntil(kind == InstrClass.VALU ? vectorUnitFreeAt : Math.max(vectorUnitFreeAt, slowUnitFreeAt));
                // Transcendentals have a unit of their own, beside which other work goes on.
                vectorUnitFreeAt = now + (kind == InstrClass.TRANSCENDENTAL ? 1 : cycles);
                slowUnitFreeAt = kind == InstrClass.VALU ? slowUnitFreeAt : now + cycles;
                workSinceBarrier += vectorUnitFreeAt - now;
            }
            now++;
        }
        long done = now - 1 + timing.latency(kind);
        for (MachineValue result : instr.results()) {
            if (result.register() >= 0) {
                readyAt[result.register()] = done;
            }
        }
    }
}
