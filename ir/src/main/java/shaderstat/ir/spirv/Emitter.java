package shaderstat.ir.spirv;

import java.util.IdentityHashMap;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Signature;
import shaderstat.ir.Variable;
import shaderstat.ir.edit.Demotion;

/**
 * The reader's pen. It works out arithmetic on constants, which is how specialization is applied, refuses operands of
 * the wrong size, and knows which scopes are open at the cursor.
 */
final class Emitter {
    final Shader shader;
    final Builder builder;
    final Instr zero;
    final FloatControls floats = new FloatControls();

    /** What the source says of the operation that is being read. */
    FloatControls.Decorated decorated = FloatControls.Decorated.NONE;

    private final int open;
    private final IdentityHashMap<Instr, Variable> spills = new IdentityHashMap<>(4);

    Emitter(Shader shader) {
        this.shader = shader;
        builder = new Builder(shader);
        zero = shader.constant(32, 0);
        open = shader.newMark();
        shader.body().setMark(open);
    }

    /** The name of the instruction that is being read. */
    String opcodeName() {
        return OpcodeTable.name(builder.origin().opcode());
    }

    Region region() {
        return builder.block().region();
    }

    /** Moves the cursor to the end of a region, and opens its scope. */
    void open(Region region) {
        region.setMark(open);
        builder.atEnd(region.last());
    }

    /** Closes a region's scope, and moves the cursor to the end of an open one. */
    void close(Region region, Region resume) {
        region.setMark(0);
        builder.atEnd(resume.last());
    }

    boolean isOpen(Region region) {
        return region.mark() == open;
    }

    boolean isVisible(Instr value) {
        return value.isPlaced() ? isOpen(value.block().region()) : value.isFloating();
    }

    /** The value as the cursor can use it. SPIR-V asks only for dominance, so it may come from a closed scope. */
    Instr reach(Instr value) {
        Instr current = value.current();
        if (isVisible(current)) {
            return current;
        }
        Variable spill = spills.get(current);
        if (spill == null) {
            spill = Demotion.spill(shader, current);
            spills.put(current, spill);
        }
        return builder.loadVariable(spill, 0);
    }

    Instr int32(long value) {
        return shader.constant(32, value);
    }

    /** A float constant of the size of another value. */
    Instr real(double value, Instr like) {
        return shader.floatConstant(like.bits(), value);
    }

    Instr alu(Op op, Instr... args) {
        return convert(op, op.resultBits(args), args);
    }

    Instr convert(Op op, int bits, Instr... args) {
        Signature signature = op.signature();
        int common = signature.result().size() == Signature.COMMON_SIZE ? bits : 0;
        boolean constant = true;
        boolean fits = bits >= 16 || signature.result().kind() != Signature.Kind.FLOAT;
        for (int i = 0; i < args.length; i++) {
            Signature.Type type = signature.operand(i);
            int actual = args[i].bits();
            if (type.size() == Signature.COMMON_SIZE) {
                fits &= common == 0 || common == actual;
                common = actual;
            }
            fits &= (type.size() <= 0 || type.size() == actual)
                    && (actual >= 16 || type.kind() != Signature.Kind.FLOAT);
            constant &= args[i].isConstant();
        }
        if (!fits) {
            throw ShaderException.invalid(opcodeName() + " has an operand of the wrong type");
        }
        int flags = floats.flags(op, bits, args[0].bits(), decorated);
        return constant
                ? shader.fold(op, flags, bits, args)
                : builder.convert(op, bits, args).setFlags(flags);
    }

    /** Adds flags to a value that has just been computed, unless it came out as a constant. */
    static Instr flagged(Instr value, int flags) {
        return value.isConstant() ? value : value.setFlags(value.flags() | flags);
    }

    /** Changes an integer's size. */
    Instr resize(Instr value, int bits, boolean signed) {
        return value.bits() == bits ? value : convert(signed ? Op.I2I : Op.U2U, bits, value);
    }

    Instr add(Instr a, Instr b) {
        return alu(Op.FADD, a, b);
    }

    Instr sub(Instr a, Instr b) {
        return add(a, alu(Op.FNEG, b));
    }

    Instr mul(Instr a, Instr b) {
        return alu(Op.FMUL, a, b);
    }

    Instr mul(Instr a, double b) {
        return mul(a, real(b, a));
    }

    /** Vulkan allows a division 2.5 ULP, and GPUs spend them on a reciprocal and a product. */
    Instr div(Instr a, Instr b) {
        return mul(a, alu(Op.FRCP, b));
    }

    Instr not(Instr a) {
        return alu(Op.INOT, a);
    }

    Instr select(Instr condition, Instr a, Instr b) {
        return alu(Op.SELECT, condition, a, b);
    }

    /** Reads a value of this type from the results of an instruction, starting at result {@code first}. */
    Instr[] results(Instr tuple, Type type, int first) {
        byte[] bits = type.slotBits();
        Instr[] parts = new Instr[bits.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = builder.emit(Op.EXTRACT, bits[i], tuple).setImm(first + i);
        }
        return parts;
    }

    /** Reads the same bits as scalars of another size, low parts first. */
    Instr[] reinterpret(Instr[] parts, int bits) {
        int from = parts[0].bits();
        if (from == bits) {
            return parts;
        }
        if (from == 1 || bits < 8 || (from < bits && parts.length % 2 != 0)) {
            throw ShaderException.invalid("a cast changes the number of bits");
        }
        Instr[] next = new Instr[from < bits ? parts.length / 2 : parts.length * 2];
        for (int i = 0; i < next.length; i++) {
            next[i] = from < bits
                    ? convert(Op.PACK, from * 2, parts[2 * i], parts[2 * i + 1])
                    : convert(i % 2 == 0 ? Op.UNPACK_LOW : Op.UNPACK_HIGH, from / 2, parts[i / 2]);
        }
        return reinterpret(next, bits);
    }
}
