package shaderstat.passes.measure.select;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.IntList;
import shaderstat.ir.Origin;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineLoop;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/** Appends blocks and instructions to a machine program, and knows which earlier values may be used again. */
final class MachineBuilder {
    final MachineProgram program;

    /** An operand that the shader has no value for, such as a field of the instruction. */
    final MachineValue immediate;

    private final int maskSize;
    private final Map<Integer, MachineValue> arguments = new HashMap<>();

    /** By block: its scope, which is named by the scope's first block. */
    private final IntList scopes = new IntList();

    /** Clearing the top bit of a sparse set would search down to the next, so it is the closed ones that are kept. */
    private final BitSet closedScopes = new BitSet();

    private int scope;
    private MachineBlock block = new MachineBlock();
    private Origin origin = Origin.UNKNOWN;
    private @Nullable Instr source;
    private @Nullable MachineValue flag;

    MachineBuilder(WaveTarget target) {
        program = new MachineProgram(target.gpu());
        maskSize = Math.max(1, target.waveSize() / Integer.SIZE);
        immediate = program.newValue(Bank.CONSTANT, 0, 0, null);
        start(block, 1, null);
    }

    MachineBlock block() {
        return block;
    }

    void start(MachineBlock next, double weight, @Nullable MachineLoop loop) {
        program.append(next, weight, loop);
        scopes.add(scope);
        block = next;
        flag = null;
    }

    /** Puts the blocks that are started from now on in a new scope. Returns the scope around it. */
    int openScope() {
        int outer = scope;
        scope = program.blocks().size();
        closedScopes.clear(scope);
        return outer;
    }

    void closeScope(int outer) {
        closedScopes.set(scope);
        scope = outer;
    }

    boolean isInScope(MachineValue value) {
        return !closedScopes.get(scopes.get(value.block()));
    }

    /** Says what the next instructions and values are for. */
    void workFor(Origin where, @Nullable Instr value) {
        origin = where;
        source = value;
    }

    MachineValue vector() {
        return program.newValue(Bank.VECTOR, 1, block.index(), source);
    }

    MachineValue scalar(int size) {
        return program.newValue(Bank.SCALAR, size, block.index(), source);
    }

    MachineValue mask() {
        return scalar(maskSize);
    }

    MachineValue flag() {
        return program.newValue(Bank.FLAG, 0, block.index(), source);
    }

    /** A value that arrives in a register. Any number will do as its key. */
    MachineValue argument(int key, Bank bank) {
        MachineValue argument = arguments.get(key);
        if (argument == null) {
            argument = program.newValue(bank, 1, 0, source);
            arguments.put(key, argument);
        }
        return argument;
    }

    /** Whether the condition bit still holds it. Nearly every scalar instruction overwrites that bit. */
    boolean holds(MachineValue condition) {
        return flag == condition;
    }

    MachineInstr make(InstrClass kind, String name, MachineValue[] results, MachineValue... operands) {
        return new MachineInstr(kind, name, origin, results, operands);
    }

    MachineInstr emit(InstrClass kind, String name, MachineValue[] results, MachineValue... operands) {
        MachineInstr instr = make(kind, name, results, operands);
        block.add(instr);
        boolean sets = results.length > 0 && results[results.length - 1].bank() == Bank.FLAG;
        if (sets || kind == InstrClass.SALU) {
            boolean reads = operands.length > 0 && operands[0].bank() == Bank.FLAG;
            flag = sets ? results[results.length - 1] : reads ? flag : null;
        }
        return instr;
    }

    /** Returns the result. */
    MachineValue define(InstrClass kind, String name, MachineValue result, MachineValue... operands) {
        emit(kind, name, new MachineValue[] {result}, operands);
        return result;
    }

    @Nullable
    MachineInstr last() {
        return block.size() == 0 ? null : block.get(block.size() - 1);
    }
}
