package shaderstat.ir.interpret;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** One step of a {@link Program}. Its numbers are registers, unless they say otherwise. */
@SuppressWarnings("ArrayRecordComponent") // Boxed registers would slow every step, and nothing compares these.
sealed interface ProgramStep {
    /** Plain arithmetic. Operands that it does not have repeat the first, whose size it keeps at hand. */
    record Alu(Instr instr, Op op, int flags, int bits, int sourceBits, int result, int a, int b, int c)
            implements ProgramStep {}

    /**
     * Any other instruction.
     *
     * @param identity a hash of what it does, apart from its operands
     * @param results the instruction itself if it is a value, or else those that extract from it
     */
    record Action(Instr instr, long identity, int[] args, Result[] results) implements ProgramStep {}

    /** Where an action puts its result of this index, and what the shader does with it. */
    record Result(int register, int index, int bits, Usage usage) {}

    /** Goes on to the next step if the condition holds, and otherwise to the label. */
    record Branch(int condition, Target otherwise) implements ProgramStep {}

    /** Sets the phis where it lands, all at once. */
    record Jump(Target target, int[] from, int[] to) implements ProgramStep {}

    /** The start of a loop that lies in {@code depth} others. */
    record Enter(int depth) implements ProgramStep {}

    /** The start of one of its iterations. */
    record Iterate(int depth) implements ProgramStep {}

    /** An action for which invocations wait for each other. It lies in {@code depth} loops. */
    record Meet(Action action, int depth) implements ProgramStep {}

    /** The index of a step, which is set once that step is reached. */
    final class Target {
        int index;
    }
}
