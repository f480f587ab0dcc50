package shaderstat.ir.spirv;

import shaderstat.ir.ShaderException;

/** One instruction of a module. Operands count from 0, and include the result type and the result id. */
public final class Instruction {
    private final SpirvModule module;
    private final int[] words;
    private final int at;
    private final int count;

    /** The position has been checked by {@link SpirvModule#next}. */
    Instruction(SpirvModule module, int at) {
        this(module, module.words(), at);
    }

    private Instruction(SpirvModule module, int[] words, int at) {
        this.module = module;
        this.words = words;
        this.at = at;
        this.count = (words[at] >>> 16) - 1;
    }

    /** The instruction that this {@code OpSpecConstantOp} wraps. */
    Instruction unwrapped() {
        int[] inner = new int[count];
        int opcode = operand(2) & 0xffff;
        inner[0] = (count << 16) | opcode;
        for (int i = 1; i < count; i++) {
            inner[i] = operand(i < 3 ? i - 1 : i);
        }
        return new Instruction(module, inner, 0);
    }

    public int opcode() {
        return words[at] & 0xffff;
    }

    /** The number of operand words. */
    public int count() {
        return count;
    }

    /** Where the next instruction starts. */
    public int end() {
        return at + 1 + count;
    }

    public int operand(int index) {
        if (index >= count) {
            throw invalid("has too few operands");
        }
        return words[at + 1 + index];
    }

    /** A literal of one word, or of two for more than 32 bits. */
    long literal(int index, int bits) {
        long low = Integer.toUnsignedLong(operand(index));
        return bits > 32 ? low | ((long) operand(index + 1) << 32) : low;
    }

    String string(int index) {
        return module.string(at + 1 + index, end());
    }

    ShaderException invalid(String cause) {
        return ShaderException.invalid("word " + at + ": " + OpcodeTable.name(opcode()) + " " + cause);
    }

    ShaderException unsupported() {
        return ShaderException.unsupported(OpcodeTable.name(opcode()));
    }

    ShaderException unsupported(String form) {
        return ShaderException.unsupported(OpcodeTable.name(opcode()) + " " + form);
    }
}
