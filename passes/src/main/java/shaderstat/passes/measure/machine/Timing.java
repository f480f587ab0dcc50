package shaderstat.passes.measure.machine;

import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;

/**
 * How long instructions take. The figures for the slower classes are those of ACO's own estimate.
 *
 * <p>A pipelined chip issues an instruction each cycle, to 32 lanes at a time, and its result comes later. On the
 * others each instruction ends before the next begins.
 */
public final class Timing {
    private static final int QUARTER = 4;
    private static final int DOUBLE = 16;
    private static final int EXPORT_LATENCY = 16;
    private static final int PARAMETER_LATENCY = 13;

    private final boolean pipelined;
    private final boolean dualIssue;
    private final int passes;
    private final int valuCycles;
    private final int saluCycles;
    private final int aluLatency;
    private final int smemLatency;
    private final int smemMissLatency;
    private final int vmemLatency;
    private final int ldsLatency;

    /** {@code registerScale} is how many of the shader's waves make a full-size one. */
    public Timing(GpuModel gpu, int registerScale) {
        pipelined = gpu.has(Feature.PIPELINED);
        dualIssue = gpu.has(Feature.DUAL_ISSUE);
        int cycles = Math.max(1, gpu.limit(HardwareLimit.VALU_CYCLES) / registerScale);
        passes = pipelined ? cycles : 1;
        valuCycles = pipelined ? 1 : cycles;
        saluCycles = gpu.limit(HardwareLimit.SALU_CYCLES);
        aluLatency = gpu.limit(HardwareLimit.ALU_LATENCY);
        smemLatency = gpu.limit(HardwareLimit.SMEM_LATENCY);
        smemMissLatency = gpu.limit(HardwareLimit.SMEM_MISS_LATENCY);
        vmemLatency = gpu.limit(HardwareLimit.VMEM_LATENCY);
        ldsLatency = gpu.limit(HardwareLimit.LDS_LATENCY);
    }

    public boolean isPipelined() {
        return pipelined;
    }

    /** How many times it is issued to cover the wave's lanes. */
    public int passes(MachineInstr instr) {
        InstrClass kind = instr.kind();
        if (kind.isVectorAlu()) {
            return dualIssue && instr.has(MachineInstr.DUAL_ISSUE) ? 1 : passes;
        }
        return kind == InstrClass.VMEM || kind == InstrClass.LDS || kind == InstrClass.EXPORT ? passes : 1;
    }

    /** How long one pass keeps its unit busy. */
    public int issueCycles(InstrClass kind) {
        return switch (kind) {
            case VALU -> valuCycles;
            case VALU_HALF -> 2 * valuCycles;
            case VALU_QUARTER, TRANSCENDENTAL -> QUARTER * valuCycles;
            case VALU_DOUBLE -> DOUBLE * valuCycles;
            case EXPORT -> pipelined ? saluCycles : QUARTER * valuCycles;
            default -> saluCycles;
        };
    }

    /** From the start of an ALU instruction's last pass until its result can be read. */
    public int latency(InstrClass kind) {
        if (!pipelined) {
            return issueCycles(kind);
        }
        return switch (kind) {
            case VALU, VALU_HALF, VALU_QUARTER -> aluLatency + issueCycles(kind) - 1;
            case TRANSCENDENTAL -> 2 * aluLatency;
            case VALU_DOUBLE -> aluLatency + DOUBLE + 1;
            case SALU -> 2 * saluCycles;
            default -> 0;
        };
    }

    /** From the issue of an access or an export until it is complete. */
    public int memoryLatency(MachineInstr instr) {
        return switch (instr.kind()) {
            case SMEM -> instr.has(MachineInstr.MAY_MISS) ? smemMissLatency : smemLatency;
            case VMEM -> vmemLatency;
            case LDS -> ldsLatency;
            case PARAMETER_LOAD -> PARAMETER_LATENCY;
            default -> EXPORT_LATENCY;
        };
    }

    /** The cycles of a fixed run: those that its cost gives, or else the time to issue it. */
    public int runCycles(MachineInstr run) {
        int valu = run.run().valu();
        int issue = (valu + run.run().slow() * (QUARTER - 1)) * valuCycles * passes;
        return run.run().cycles() > 0 ? run.run().cycles() : issue + (run.run().instrs() - valu) * saluCycles;
    }
}
