package shaderstat.passes.measure.schedule;

import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Brings loads through one descriptor together, by moving the earlier ones down past what the last one needs. */
final class Clauses {
    private final Motion motion;

    Clauses(Motion motion) {
        this.motion = motion;
    }

    /** Moves the whole run of loads that ends at {@code last} to just before the load at {@code place}, or nothing. */
    void join(MachineBlock block, int last, int place) {
        if (last == place - 1) {
            return;
        }
        motion.start();
        for (int i = place - 1; i > last; i--) {
            motion.keepAbove(block.get(i), false);
        }
        MachineInstr load = block.get(place);
        for (int i = last; i >= 0 && load.formsClauseWith(block.get(i)); i--) {
            if (readsResultOf(load, block.get(i)) || motion.sink(block.get(i)) != Motion.Obstacle.NONE) {
                return;
            }
        }
        motion.finishSinking(block, place - 1);
    }

    private static boolean readsResultOf(MachineInstr reader, MachineInstr load) {
        for (MachineValue result : load.results()) {
            for (MachineValue operand : reader.operands()) {
                if (operand == result) {
                    return true;
                }
            }
        }
        return false;
    }
}
