package shaderstat.passes.measure;

import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Limit;
import shaderstat.passes.gpu.Sequence;

/** Counts the machine instructions as they are selected, and the cycles that issuing them takes. */
final class Tally {
    private static final int WORD = 4;
    private static final int SLOW_FACTOR = 4;

    long instrs;
    long valu;
    long salu;
    long vmem;
    long smem;
    long branches;
    long bytes;
    long cycles;

    private final InstructionSet instructions;
    private final int valuCycles;
    private final int saluCycles;

    Tally(Target target) {
        GpuModel gpu = target.gpu();
        instructions = gpu.instructions();
        valuCycles = Math.max(1, gpu.limit(Limit.VALU_CYCLES) / target.registerScale());
        saluCycles = gpu.limit(Limit.SALU_CYCLES);
    }

    void add(Sequence sequence) {
        add(instructions.sequence(sequence), 1);
    }

    void add(Cost cost, long times) {
        valu(cost.valu() * times);
        salu(cost.salu() * times);
        memory(Unit.VMEM, cost.vmem() * times);
        memory(Unit.SMEM, cost.smem() * times);
        memory(Unit.LDS, cost.lds() * times);
        branches(cost.branches() * times);
        other(cost.other() * times);
        cycles += cost.slow() * times * (SLOW_FACTOR - 1) * valuCycles;
    }

    void valu(long count) {
        valu += count;
        issue(count, WORD, valuCycles);
    }

    void salu(long count) {
        salu += count;
        other(count);
    }

    void branches(long count) {
        branches += count;
        other(count);
    }

    void memory(Unit unit, long count) {
        vmem += unit == Unit.VMEM ? count : 0;
        smem += unit == Unit.SMEM ? count : 0;
        issue(count, 2 * WORD, saluCycles);
    }

    void other(long count) {
        issue(count, WORD, saluCycles);
    }

    /** For a literal, or the long form of an instruction. */
    void extraWords(int count) {
        bytes += (long) count * WORD;
    }

    private void issue(long count, int size, int time) {
        instrs += count;
        bytes += count * size;
        cycles += count * time;
    }
}
