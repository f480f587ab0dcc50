package shaderstat.passes.measure.finish;

import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;

/** Is shown the final code in order. */
public interface CodeObserver {
    /**
     * Takes one instruction, with its cycles weighted by how often its block is expected to run.
     *
     * @param cause for a wait, the access that it waits longest for; else the instruction itself
     */
    void visit(MachineBlock block, MachineInstr instr, MachineInstr cause, double cycles);
}
