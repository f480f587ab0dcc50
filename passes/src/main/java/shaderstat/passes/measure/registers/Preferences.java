package shaderstat.passes.measure.registers;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/** Where each value had best be put, so that no copy is needed later: with its phi, or in line with its tuple. */
final class Preferences {
    /** By id: the phi, last in the code, that the value flows into; else the value itself. */
    private final int[] groups;

    /** By group: the register that its latest member got. */
    private final int[] registers;

    /** By id: the first instruction that reads it in a tuple, or reads the sum that it is accumulated into; and as which member. */
    private final @Nullable MachineInstr[] tuples;

    private final byte[] members;

    private final boolean[] read;

    Preferences(MachineProgram program) {
        groups = new int[program.valueCount()];
        registers = new int[groups.length];
        tuples = new MachineInstr[groups.length];
        members = new byte[groups.length];
        read = new boolean[groups.length];
    }

    void collect(MachineProgram program) {
        for (int id = 0; id < groups.length; id++) {
            groups[id] = id;
        }
        Arrays.fill(registers, MachineValue.NO_REGISTER);
        for (int index = program.blocks().size() - 1; index >= 0; index--) {
            MachineBlock block = program.blocks().get(index);
            for (MachineEdge edge : block.out()) {
                joinPhis(edge);
            }
            for (int i = block.size() - 1; i >= 0; i--) {
                collect(block.get(i));
            }
        }
    }

    private void joinPhis(MachineEdge edge) {
        MachineValue[] phis = edge.to().phis();
        for (int i = 0; i < edge.inputs().length; i++) {
            MachineValue input = edge.inputs()[i];
            if (input != null) {
                read[input.id()] = true;
                groups[input.id()] = groups[input.bank() == phis[i].bank() ? phis[i].id() : input.id()];
            }
        }
    }

    private void collect(MachineInstr instr) {
        MachineValue[] operands = instr.operands();
        for (MachineValue operand : operands) {
            read[operand.id()] = true;
        }
        for (int i = instr.tupleStart(); i < instr.tupleStart() + instr.tupleLength(); i++) {
            if (instr.kills(i) || instr.has(MachineInstr.LOOSE_TUPLE)) {
                tuples[operands[i].id()] = instr;
                members[operands[i].id()] = (byte) (i - instr.tupleStart());
            }
        }
        int last = operands.length - 1;
        if (instr.has(MachineInstr.ACCUMULATES) && instr.kills(last)) {
            int result = instr.results()[0].id();
            if (tuples[result] != null) {
                tuples[operands[last].id()] = tuples[result];
                members[operands[last].id()] = members[result];
            }
            if (groups[result] != result) {
                groups[operands[last].id()] = groups[result];
            }
        }
    }

    /** A result that nothing reads needs its register only while it is written. */
    boolean isRead(MachineValue value) {
        return read[value.id()];
    }

    int member(MachineValue value) {
        return members[value.id()];
    }

    int register(MachineValue value) {
        return registers[groups[value.id()]];
    }

    void note(MachineValue placed) {
        registers[groups[placed.id()]] = placed.register();
    }

    @Nullable
    MachineInstr tuple(MachineValue value) {
        return tuples[value.id()];
    }
}
