package shaderstat.passes.measure.finish;

import shaderstat.passes.gpu.Cost;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;

/** Adds up the final code's instructions by unit, its bytes and its cycles. */
public final class InstrCounts implements CodeObserver {
    private long instrs;
    private long valu;
    private long salu;
    private long vmem;
    private long smem;
    private long branches;
    private long bytes;
    private double cycles;

    @Override
    public void visit(MachineBlock block, MachineInstr instr, MachineInstr cause, double weightedCycles) {
        cycles += weightedCycles;
        InstrClass kind = instr.kind();
        if (kind == InstrClass.RUN) {
            add(instr.run());
            return;
        }
        instrs++;
        bytes += instr.bytes();
        valu += kind.isVectorAlu() ? 1 : 0;
        salu += kind == InstrClass.SALU ? 1 : 0;
        vmem += kind == InstrClass.VMEM ? 1 : 0;
        smem += kind == InstrClass.SMEM ? 1 : 0;
        branches += kind == InstrClass.BRANCH ? 1 : 0;
    }

    /** About half of a run's vector instructions are taken to have the long form. */
    private void add(Cost run) {
        instrs += run.instrs();
        bytes += (long) Integer.BYTES * (run.instrs() + run.vmem() + run.smem() + run.lds() + run.valu() / 2);
        valu += run.valu();
        salu += run.salu();
        vmem += run.vmem();
        smem += run.smem();
        branches += run.branches();
    }

    public long instrs() {
        return instrs;
    }

    public long valu() {
        return valu;
    }

    public long salu() {
        return salu;
    }

    public long vmem() {
        return vmem;
    }

    public long smem() {
        return smem;
    }

    public long branches() {
        return branches;
    }

    public long bytes() {
        return bytes;
    }

    public long cycles() {
        return Math.round(cycles);
    }
}
