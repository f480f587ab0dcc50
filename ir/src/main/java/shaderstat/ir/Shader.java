package shaderstat.ir;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entry point, with its calls inlined. It hands out the ids of its instructions and variables. */
public final class Shader {
    /** The most instructions that may be made between two renumberings. It bounds inlining and unrolling. */
    public static final int MAX_INSTRS = 1_500_000;

    public static final int MAX_SLOTS = 4_000_000;

    private ShaderInfo info;
    private PipelineState pipeline = PipelineState.LOOSE;
    private final Region body = new Region();
    private final ConstantPool constants = new ConstantPool();
    private final Set<LateStep> lateSteps = EnumSet.noneOf(LateStep.class);
    private int idBound;
    private int variableCount;
    private int slotCount;
    private int lastMark;

    public Shader(ShaderInfo info) {
        this.info = info;
    }

    /** An empty shader that can take a copy of this one's code, variables included. */
    public Shader emptyCopy() {
        Shader copy = new Shader(info);
        copy.variableCount = variableCount;
        copy.slotCount = slotCount;
        copy.pipeline = pipeline;
        copy.lateSteps.addAll(lateSteps);
        return copy;
    }

    public ShaderInfo info() {
        return info;
    }

    public void setInfo(ShaderInfo info) {
        this.info = info;
    }

    public PipelineState pipeline() {
        return pipeline;
    }

    public void setPipeline(PipelineState pipeline) {
        this.pipeline = pipeline;
    }

    public boolean asksFor(LateStep step) {
        return lateSteps.contains(step);
    }

    /** Returns whether it had not yet. */
    public boolean askFor(LateStep step) {
        return lateSteps.add(step);
    }

    public Region body() {
        return body;
    }

    /** The size of a table indexed by {@link Instr#id}. */
    public int idBound() {
        return idBound;
    }

    /** A number that no instruction, node or region of this shader has as its mark, if all marks come from here. */
    public int newMark() {
        return ++lastMark;
    }

    /** An instruction that is in no block yet. It takes the array. */
    public Instr newInstr(Op op, int bits, Origin origin, Instr... args) {
        if (idBound >= MAX_INSTRS) {
            throw tooLarge();
        }
        return new Instr(idBound++, op, bits, args, origin);
    }

    private static ShaderException tooLarge() {
        return ShaderException.unsupported(
                "inlined and unrolled, it is past the limit of " + MAX_INSTRS + " instructions");
    }

    /** The one constant of this size and these raw bits; higher bits are dropped. */
    public Instr constant(int bits, long raw) {
        return constants.intern(this, Op.CONST, bits, raw & Bits.mask(bits));
    }

    /** The result of an ALU operation on constants. */
    public Instr fold(Op op, int flags, int bits, Instr... args) {
        long b = args.length > 1 ? args[1].imm() : 0;
        long c = args.length > 2 ? args[2].imm() : 0;
        return constant(bits, op.evaluate(flags, bits, args[0].bits(), args[0].imm(), b, c));
    }

    /** The value of an ALU operation or an array index whose operands are all constants, or else null. */
    public @Nullable Instr fold(Instr instr) {
        int last = instr.argCount() - 1;
        if (!instr.op().isAlu() && instr.op() != Op.ELEMENT) {
            return null;
        }
        for (int i = 0; i <= last; i++) {
            if (!instr.arg(i).isFloating()) {
                return null;
            }
        }
        // An undefined operand counts as zero.
        return instr.op() == Op.ELEMENT
                ? constant(32, instr.arg(0).imm() * instr.imm())
                : fold(
                        instr.op(),
                        instr.flags(),
                        instr.bits(),
                        instr.arg(0),
                        instr.arg(Math.min(1, last)),
                        instr.arg(last));
    }

    public Instr floatConstant(int bits, double value) {
        return constant(bits, Bits.ofFloat(value, bits));
    }

    public Instr bool(boolean value) {
        return constant(1, value ? 1 : 0);
    }

    public Instr undef(int bits) {
        return constants.intern(this, Op.UNDEF, bits, 0);
    }

    /** A variable with slots of these sizes. The array is shared, and must not change. */
    public Variable newVariable(byte... slotBits) {
        if (slotBits.length > MAX_SLOTS - slotCount) {
            throw ShaderException.unsupported("its variables are past the limit of " + MAX_SLOTS + " scalars");
        }
        Variable variable = new Variable(variableCount++, slotCount, slotBits);
        slotCount += slotBits.length;
        return variable;
    }

    /** Forgets all variables, once no instruction refers to any. */
    public void dropVariables() {
        variableCount = 0;
        slotCount = 0;
    }

    public int variableCount() {
        return variableCount;
    }

    public int slotCount() {
        return slotCount;
    }

    /** Makes the ids dense again: constants first, then the instructions in program order. */
    public void renumber() {
        int id = constants.renumber();
        for (Block block = body.first(); block != null; block = body.successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next) {
                instr.setId(id++);
            }
        }
        idBound = id;
    }
}
