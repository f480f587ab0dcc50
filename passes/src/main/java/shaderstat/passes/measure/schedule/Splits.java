package shaderstat.passes.measure.schedule;

import shaderstat.passes.measure.machine.Demand;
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
        int first = 0;
        while (first < block.size() && !loadsVector(block.get(first))) {
            first++;
        }
        if (first == block.size()) {
            return;
        }
        for (MachineInstr instr : block.take()) {
            block.add(instr);
            if (loadsVector(instr)) {
                MachineInstr split =
                        new MachineInstr(InstrClass.NONE, "split", instr.origin(), instr.results(), instr.results());
                split.setVgprs(instr.vgprsAfter(), instr.vgprsAfter(), instr.vgprsAfter());
                split.setSgprs(instr.sgprsAfter(), instr.sgprsAfter(), instr.sgprsAfter());
                block.add(split.with(MachineInstr.SPLIT));
            }
        }
    }

    private static boolean loadsVector(MachineInstr instr) {
        return instr.isLoad() && instr.results().length > 1;
    }

    /** Shows the instructions that stay to the demand. */
    static void remove(MachineBlock block, Demand demand) {
        int kept = 0;
        for (int i = 0; i < block.size(); i++) {
            MachineInstr instr = block.get(i);
            if (!instr.has(MachineInstr.SPLIT)) {
                demand.include(instr);
                block.set(kept++, instr);
            }
        }
        block.remove(kept, block.size());
    }
}
