package shaderstat.passes.measure.machine;

import java.util.StringJoiner;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;

/** Prints machine instructions whose values have registers. Opcodes are the IR's, behind a letter for the unit. */
public final class MachineText {
    /** Below this, a constant is likelier to be a whole number than a float. */
    private static final long SMALL = 1 << 16;

    private final int firstSgpr;

    public MachineText(MachineProgram program) {
        firstSgpr = program.firstSgpr();
    }

    public String of(MachineInstr instr) {
        InstrClass kind = instr.kind();
        if (kind == InstrClass.RUN) {
            return instr.name() + " (" + instr.run().instrs() + " instructions)";
        }
        String prefix = kind.isVectorAlu() ? "v_" : kind == InstrClass.SALU ? "s_" : "";
        StringJoiner parts = new StringJoiner(", ", prefix + instr.name() + " ", "");
        MachineValue[] results = instr.results();
        add(parts, results, 0, kind.isMemory() ? results.length : 0);
        add(parts, instr.operands(), instr.tupleStart(), instr.tupleLength());
        MachineBlock target = instr.target();
        if (target != null) {
            parts.add(label(target));
        }
        return parts.toString().strip();
    }

    public static String label(MachineBlock block) {
        return "block" + block.index();
    }

    /** The values from {@code start} on that lie side by side are printed as one range. */
    private void add(StringJoiner parts, MachineValue[] values, int start, int length) {
        for (int i = 0; i < values.length; i++) {
            MachineValue first = values[i];
            int size = first.size();
            while (i >= start && i + 1 < start + length && values[i + 1].register() == first.register() + size) {
                size += values[++i].size();
            }
            parts.add(name(first, size));
        }
    }

    private String name(MachineValue value, int size) {
        return switch (value.bank()) {
            case FLAG -> "scc";
            case CONSTANT -> constant(value);
            case VECTOR -> range("v", value.register(), size);
            case SCALAR -> range("s", value.register() - firstSgpr, size);
        };
    }

    private static String range(String bank, int first, int size) {
        return size == 1 ? bank + first : bank + "[" + first + ":" + (first + size - 1) + "]";
    }

    private static String constant(MachineValue value) {
        Instr source = value.source();
        if (source == null || !source.isConstant()) {
            return "_";
        }
        long number = Bits.signExtend(source.imm(), source.bits());
        return Math.abs(number) < SMALL ? Long.toString(number) : "0x" + Long.toHexString(source.imm());
    }
}
