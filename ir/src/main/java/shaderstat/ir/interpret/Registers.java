package shaderstat.ir.interpret;

import java.util.Arrays;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Variable;

/**
 * An invocation's values and variables, and the steps that need nothing else. Each has bits and a note of whether it
 * is undefined, which is to say that a correct pass may leave other bits there.
 */
final class Registers {
    private static final int PLAIN_NAN = Float.floatToIntBits(Float.NaN);

    final long[] bits;
    final boolean[] undefined;

    private final Program program;
    private final Inputs inputs;
    private final boolean loose;
    private final int firstSlot;

    /** Room for the operands of phis, between reading all of them and writing any. */
    private long[] movedBits = {};

    private boolean[] movedUndefined = {};

    Registers(Program program, Inputs inputs, boolean loose) {
        this.loose = loose;
        this.program = program;
        this.inputs = inputs;
        firstSlot = program.values.size();
        bits = Arrays.copyOf(program.constants, firstSlot + program.slotCount);
        undefined = new boolean[bits.length];
    }

    /** Values need no clearing, since each is set before it is read. */
    void reset(int lane) {
        for (int register : program.undefs) {
            set(register, inputs.noise(lane, program.values.get(register).bits()), true);
        }
        Arrays.fill(bits, firstSlot, bits.length, inputs.noise(lane, 64));
        Arrays.fill(undefined, firstSlot, bits.length, true);
    }

    void set(int register, long value, boolean isUndefined) {
        bits[register] = value;
        undefined[register] = isUndefined;
    }

    boolean anyUndefined(int[] registers) {
        boolean any = false;
        for (int register : registers) {
            any |= undefined[register];
        }
        return any;
    }

    void move(int[] from, int[] to) {
        if (movedBits.length < from.length) {
            movedBits = new long[from.length];
            movedUndefined = new boolean[from.length];
        }
        for (int i = 0; i < from.length; i++) {
            movedBits[i] = bits[from[i]];
            movedUndefined[i] = undefined[from[i]];
        }
        for (int i = 0; i < to.length; i++) {
            set(to[i], movedBits[i], movedUndefined[i]);
        }
    }

    void compute(ProgramStep.Alu step) {
        Op op = step.op();
        long a = bits[step.a()];
        long result = op.evaluate(step.flags(), step.bits(), step.sourceBits(), a, bits[step.b()], bits[step.c()]);
        boolean lost;
        if (undefined[step.a()] || undefined[step.b()] || undefined[step.c()]) {
            lost = dependsOnUndefined(step);
        } else if (op.givesFloat()) {
            lost = (step.bits() != 32 || (int) result == PLAIN_NAN) && losesPayload(step, result);
        } else {
            lost = op == Op.IADD && (step.flags() & Instr.NO_UNSIGNED_WRAP) != 0 && Long.compareUnsigned(result, a) < 0;
        }
        if (loose && op.isFloatArithmetic() && (step.flags() & Instr.EXACT) == 0) {
            lost = !isKeptNan(step);
        }
        set(step.result(), result, lost);
    }

    /** However a sum or a product is rounded or regrouped, a NaN that goes into it comes out, if the source says so. */
    private boolean isKeptNan(ProgramStep.Alu step) {
        Instr instr = step.instr();
        return instr.has(Instr.KEEP_SPECIALS)
                && (instr.op() == Op.FADD || instr.op() == Op.FMUL)
                && (isPlainNan(step.a()) || isPlainNan(step.b()));
    }

    private boolean isPlainNan(int register) {
        return !undefined[register]
                && bits[register]
                        == Bits.ofFloat(Double.NaN, program.values.get(register).bits());
    }

    /** Some operand is undefined. A guard that is false still decides a select or a conjunction. */
    private boolean dependsOnUndefined(ProgramStep.Alu step) {
        int defined = undefined[step.a()] ? step.b() : step.a();
        return switch (step.instr().op()) {
            case SELECT -> undefined[step.a()] || undefined[bits[step.a()] != 0 ? step.b() : step.c()];
            case IAND -> undefined[defined] || bits[defined] != 0;
            case IOR ->
                undefined[defined] || bits[defined] != Bits.mask(step.instr().bits());
            default -> true;
        };
    }

    /** Arithmetic gives one NaN whichever it was given, so dropping it, as in {@code -(-x)}, may change a NaN's bits. */
    private boolean losesPayload(ProgramStep.Alu step, long result) {
        return result == Bits.ofFloat(Double.NaN, step.bits())
                && (isOtherNan(step.a()) || isOtherNan(step.b()) || isOtherNan(step.c()));
    }

    private boolean isOtherNan(int register) {
        int size = program.values.get(register).bits();
        return Double.isNaN(Bits.toFloat(bits[register], size)) && bits[register] != Bits.ofFloat(Double.NaN, size);
    }

    void loadVariable(ProgramStep.Action step) {
        ProgramStep.Result result = step.results()[0];
        int slot = slot(step, 0, result.bits());
        if (slot < 0) {
            set(result.register(), inputs.noise(0, result.bits()), true);
        } else {
            set(result.register(), bits[slot] & Bits.mask(result.bits()), undefined[slot] || undefined[step.args()[0]]);
        }
    }

    /** A store that is out of range may be dropped or may land anywhere in its variable. */
    void storeVariable(ProgramStep.Action step) {
        int[] args = step.args();
        for (int i = 1; i < args.length; i++) {
            int slot = slot(step, i - 1, step.instr().arg(i).bits());
            if (slot >= 0) {
                set(slot, bits[args[i]], undefined[args[i]]);
            }
            if (slot < 0 || undefined[args[0]]) {
                int start = firstSlot + step.instr().variable().firstSlot();
                Arrays.fill(undefined, start, start + step.instr().variable().slots(), true);
            }
        }
    }

    /** The register of a slot, or -1 if the access is out of range. */
    private int slot(ProgramStep.Action step, int component, int size) {
        Instr instr = step.instr();
        Variable variable = instr.variable();
        long index = bits[step.args()[0]];
        long slot = instr.imm() + index + component;
        boolean inRange = (instr.extent() == 0 || index <= instr.extent()) && slot >= 0 && slot < variable.slots();
        return inRange && variable.bits((int) slot) == size ? firstSlot + variable.firstSlot() + (int) slot : -1;
    }
}
