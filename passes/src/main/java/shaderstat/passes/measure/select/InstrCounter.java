package shaderstat.passes.measure.select;

import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.analysis.WaveTarget;

/** Counts the machine instructions as they are selected, and the cycles that issuing them takes. */
public final class InstrCounter {
    private static final int WORD = 4;
    private static final int SLOW_FACTOR = 4;

    public long instrs;
    public long valu;
    public long salu;
    public long vmem;
    public long smem;
    public long branches;
    public long bytes;
    long cycles;

    private final InstructionSet instructions;
    /** Without one, the vector unit does its work. */
    private final boolean scalarUnit;

    private final int valuCycles;
    private final int saluCycles;

    InstrCounter(WaveTarget target) {
        GpuModel gpu = target.gpu();
        instructions = gpu.instructions();
        scalarUnit = gpu.has(Feature.SCALAR_UNIT);
        valuCycles = Math.max(1, gpu.limit(HardwareLimit.VALU_CYCLES) / target.registerScale());
        saluCycles = gpu.limit(HardwareLimit.SALU_CYCLES);
    }

    void add(Sequence sequence) {
        add(instructions.sequence(sequence));
    }

    void add(Cost cost) {
        valu(cost.valu());
        cycles += (long) cost.slow() * (SLOW_FACTOR - 1) * valuCycles;
        if (cost.instrs() > cost.valu()) {
            salu(cost.salu());
            memory(Unit.VMEM, cost.vmem());
            memory(Unit.SMEM, cost.smem());
            memory(Unit.LDS, cost.lds());
            branches(cost.branches());
            other(cost.other());
        }
    }

    void valu(long count) {
        valu += count;
        issue(count, WORD, valuCycles);
    }

    void salu(long count) {
        if (scalarUnit) {
            salu += count;
            other(count);
        } else {
            valu(count);
        }
    }

    void branches(long count) {
        branches += count;
        other(count);
    }

    public void memory(Unit unit, long count) {
        if (unit == Unit.SMEM && scalarUnit) {
            smem += count;
        } else if (unit != Unit.LDS) {
            vmem += count;
        }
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
