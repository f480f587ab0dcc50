package shaderstat.passes.measure.finish;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.Timing;

/** Drops the control instructions that turn out not to be needed once the copies for phis are known. */
final class BranchCleanup {
    /** Running this many cycles with no lane active is as fast as branching around them. */
    private static final int SHORT_SIDE_CYCLES = 16;

    private final List<MachineBlock> blocks;
    private final Timing timing;

    /** By block: the first from there on that has instructions. */
    private final int[] nextFilled;

    BranchCleanup(List<MachineBlock> blocks, Timing timing) {
        this.blocks = blocks;
        this.timing = timing;
        nextFilled = new int[blocks.size() + 1];
    }

    void run() {
        nextFilled[blocks.size()] = blocks.size();
        for (int index = blocks.size() - 1; index >= 0; index--) {
            MachineBlock block = blocks.get(index);
            MachineInstr branch = block.size() == 0 ? null : block.get(block.size() - 1);
            MachineBlock target = branch == null ? null : branch.target();
            if (branch != null && target != null && target.index() > index && !branch.has(MachineInstr.LEAVES_LOOP)) {
                simplify(block, branch, target.index());
            }
            nextFilled[index] = block.size() > 0 ? index : nextFilled[index + 1];
        }
    }

    private void simplify(MachineBlock block, MachineInstr branch, int target) {
        int first = nextFilled[block.index() + 1];
        if (first >= target) {
            block.remove(block.get(0).has(MachineInstr.OPENS_ELSE) ? 0 : block.size() - 1, block.size());
        } else if (branch.has(MachineInstr.IF_NO_LANES)) {
            if (isShort(first, target)) {
                block.remove(block.size() - 1, block.size());
            }
        } else if (!branch.has(MachineInstr.ALWAYS) && nextFilled[first + 1] >= target) {
            MachineBlock only = blocks.get(first);
            MachineBlock beyond = soleJump(only);
            if (beyond != null) {
                // A branch around a jump becomes the opposite branch.
                branch.setTarget(beyond);
                only.remove(0, 1);
                nextFilled[first] = nextFilled[first + 1];
            }
        }
    }

    private static @Nullable MachineBlock soleJump(MachineBlock block) {
        return block.size() == 1 && block.get(0).has(MachineInstr.ALWAYS)
                ? block.get(0).target()
                : null;
    }

    private boolean isShort(int first, int end) {
        int cycles = 0;
        for (int index = first; index < end; index = nextFilled[index + 1]) {
            MachineBlock block = blocks.get(index);
            for (int i = 0; i < block.size(); i++) {
                MachineInstr instr = block.get(i);
                boolean scalar = instr.kind() == InstrClass.SALU;
                if (instr.has(MachineInstr.LEAVES_LOOP)) {
                    continue;
                }
                if (!scalar && !instr.kind().isVectorAlu()) {
                    return false;
                }
                // A comparison writes an SGPR, which takes time even with no lane active.
                boolean writesScalar = instr.results().length > 0 && !instr.results()[0].isVector();
                cycles += scalar ? 0 : timing.issueCycles(InstrClass.VALU);
                cycles += scalar || (writesScalar && timing.isPipelined()) ? timing.latency(InstrClass.SALU) : 0;
                if (cycles > SHORT_SIDE_CYCLES) {
                    return false;
                }
            }
        }
        return true;
    }
}
