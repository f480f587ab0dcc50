package shaderstat.passes.measure.schedule;

import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;

/**
 * ACO takes a loaded vector apart right after its load, with an instruction that encodes to nothing. That one is the
 * load's first reader, and is moved like any other, which decides the order of all that reads the components.
 */
final class Splits {
    private Splits() {}

    static void insert(MachineBlock block) {
        for (MachineInstr instr : block.take()) {
            block.add(instr);
            if (instr.isLoad() && instr.results().length > 1) {
                MachineInstr split =
                        new MachineInstr(InstrClass.NONE, "split", instr.origin(), instr.results(), instr.results());
                split.setVgprs(instr.vgprsAfter(), instr.vgprsAfter(), instr.vgprsAfter());
                split.setSgprs(instr.sgprsAfter(), instr.sgprsAfter(), instr.sgprsAfter());
                block.add(split.with(MachineInstr.SPLIT));
            }
        }
    }

    static void remove(MachineBlock block) {
        for (MachineInstr instr : block.take()) {
            if (!instr.has(MachineInstr.SPLIT)) {
                block.add(instr);
            }
        }
    }
}
