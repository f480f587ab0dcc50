package shaderstat.passes.measure.select;

import java.util.Arrays;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * Makes the instructions that a {@link Cost} of the model's tables counts. A table does not say how they depend on each
 * other, so they become a chain: the first reads the operands, and the last ones read them again and give the results.
 */
final class Expander {
    /** A longer run stays one instruction, which keeps the driver's fixed code cheap to measure. */
    private static final int LONGEST_CHAIN = 32;

    private final MachineBuilder builder;
    private final InstructionSet instructions;

    Expander(MachineBuilder builder, InstructionSet instructions) {
        this.builder = builder;
        this.instructions = instructions;
    }

    Cost cost(Sequence sequence) {
        return instructions.sequence(sequence);
    }

    void expand(Sequence sequence, int flags, MachineValue[] results, MachineValue... operands) {
        expand(cost(sequence), sequence.label(), InstrClass.VALU_QUARTER, flags, results, operands);
    }

    /** Returns the result. */
    MachineValue define(Sequence sequence, MachineValue result, MachineValue... operands) {
        expand(sequence, 0, new MachineValue[] {result}, operands);
        return result;
    }

    /** {@code slow} is the class of the instructions that the cost calls so. */
    void expand(Cost cost, String name, InstrClass slow, int flags, MachineValue[] results, MachineValue... operands) {
        int count = cost.instrs();
        if (count == 0) {
            builder.emit(InstrClass.NONE, name, results, operands).with(flags);
        } else if (count > LONGEST_CHAIN || cost.cycles() > 0) {
            MachineValue[] written = MachineValue.copyOf(results, results.length + cost.vgprs());
            for (int i = results.length; i < written.length; i++) {
                written[i] = builder.vector();
            }
            builder.emit(InstrClass.RUN, name, written, operands).withRun(cost).with(flags);
        } else {
            chain(cost, name, slow, flags, results, operands);
        }
    }

    private void chain(
            Cost cost, String name, InstrClass slow, int flags, MachineValue[] results, MachineValue[] operands) {
        int working = cost.instrs() - cost.other() - cost.branches();
        int firstResult = Math.max(0, working - Math.max(1, results.length));
        MachineValue link = null;
        for (int step = 0; step < cost.instrs(); step++) {
            InstrClass kind = classOf(cost, step, slow);
            MachineValue[] read = link == null
                    ? MachineValue.copyOf(operands, operands.length)
                    : step < firstResult ? new MachineValue[] {link} : with(operands, link);
            MachineValue[] written;
            if (step >= Math.max(1, working)) {
                written = MachineValue.NONE;
                read = MachineValue.NONE;
            } else if (step >= firstResult) {
                int end = step >= working - 1 ? results.length : step - firstResult + 1;
                written = Arrays.copyOfRange(results, step - firstResult, end);
            } else {
                link = kind == InstrClass.SALU || kind == InstrClass.SMEM ? builder.scalar(1) : builder.vector();
                written = new MachineValue[] {link};
            }
            // A later result may depend on an earlier one, as the high half of a sum does on the low.
            if (link == null && written.length > 0) {
                link = written[0];
            }
            // The results of a memory instruction would have to lie side by side.
            InstrClass shown = written.length > 1 && kind.isMemory() ? InstrClass.OTHER : kind;
            builder.emit(shown, name, written, read)
                    .with(flags | (written.length == 0 || results.length == 0 ? MachineInstr.EFFECT : 0));
        }
    }

    private static MachineValue[] with(MachineValue[] operands, MachineValue link) {
        MachineValue[] longer = MachineValue.copyOf(operands, Math.min(MachineInstr.MAX_OPERANDS, operands.length + 1));
        longer[longer.length - 1] = link;
        return longer;
    }

    private static InstrClass classOf(Cost cost, int step, InstrClass slow) {
        int[] counts = {
            cost.salu(), cost.smem(), cost.vmem(), cost.lds(), cost.slow(), cost.valu() - cost.slow(), cost.other()
        };
        InstrClass[] classes = {
            InstrClass.SALU, InstrClass.SMEM, InstrClass.VMEM, InstrClass.LDS, slow, InstrClass.VALU, InstrClass.OTHER
        };
        for (int i = 0, passed = 0; i < counts.length; i++) {
            passed += counts[i];
            if (step < passed) {
                return classes[i];
            }
        }
        return InstrClass.BRANCH;
    }
}
