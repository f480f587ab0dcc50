package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.ShaderException;

/**
 * What each id stands for: a row of scalars, or a {@link Pointer}. Each call of a function defines its ids anew. Rows
 * are shared between ids, and never changed.
 */
final class Values {
    private final Translation reading;
    private final ModuleIndex index;
    private final Emitter emitter;
    private final @Nullable Type[] types;
    private final Instr[] @Nullable [] rows;
    private final @Nullable Pointer[] pointers;

    Values(Translation reading, ModuleIndex index, Emitter emitter) {
        this.reading = reading;
        this.index = index;
        this.emitter = emitter;
        int bound = index.module.idBound();
        types = new Type[bound];
        rows = new Instr[bound][];
        pointers = new Pointer[bound];
    }

    Type type(int id) {
        Type type = types[index.checked(id)];
        if (type == null) {
            reading.globals.define(index.definition(id));
            type = Objects.requireNonNull(types[id]);
        }
        return type;
    }

    /** The scalars of a value, visible at the cursor. */
    Instr[] row(int id) {
        return slice(id, 0, Integer.MAX_VALUE);
    }

    /** The scalars of a value as it was defined, without emitting anything; none for a pointer or an unread id. */
    Instr[] asDefined(int id) {
        Instr[] row = rows[index.checked(id)];
        return row == null ? new Instr[0] : row;
    }

    /** As {@link #row}, for up to {@code count} scalars of it. */
    Instr[] slice(int id, int from, int count) {
        Type type = type(id);
        Instr[] row = rows[id];
        if (row == null) {
            return reading.pointerValues.scalars(pointer(id), type);
        }
        Instr[] parts = count >= row.length ? row : Arrays.copyOfRange(row, from, from + count);
        for (int i = 0; i < parts.length; i++) {
            if (!emitter.isVisible(parts[i])) {
                parts = parts == row ? row.clone() : parts;
                parts[i] = emitter.reach(parts[i]);
            }
        }
        return parts;
    }

    /** The scalars of an operand that must have a certain number of them. */
    Instr[] row(Instruction in, int operand, int length) {
        Instr[] row = row(in.operand(operand));
        if (row.length != length) {
            throw in.invalid("has an operand of the wrong type");
        }
        return row;
    }

    Instr scalar(Instruction in, int operand) {
        return row(in, operand, 1)[0];
    }

    Instr condition(Instruction in, int operand) {
        Instr condition = scalar(in, operand);
        if (condition.bits() != 1) {
            throw in.invalid("needs a boolean");
        }
        return condition;
    }

    /** An integer operand, as 32 bits. */
    Instr word(Instruction in, int operand) {
        return emitter.resize(scalar(in, operand), 32, false);
    }

    long constant(int id) {
        Instr[] row = row(id);
        if (row.length != 1 || !row[0].isConstant()) {
            throw ShaderException.invalid("id %" + id + " is no constant");
        }
        return row[0].imm();
    }

    Pointer pointer(int id) {
        Type type = type(id);
        Pointer pointer = pointers[id];
        return pointer != null ? pointer : reading.pointerValues.pointer(row(id), type);
    }

    /** As {@link #pointer(int)}, for an access of a certain type, which an untyped pointer takes on. */
    Pointer pointer(int id, Type accessed) {
        Pointer pointer = pointer(id);
        if (type(id).untyped) {
            pointer = pointer.copy();
            pointer.type = accessed;
        }
        return pointer;
    }

    /** Whether the id is held as a pointer and not as scalars. */
    boolean isPointer(int id) {
        return type(id).kind == Type.Kind.POINTER && pointers[id] != null;
    }

    /** Gives an instruction its result, which must be of the type that it declares. */
    void define(Instruction in, Instr... row) {
        Type type = reading.types.get(in.operand(0));
        requireShape(in, row, type);
        bind(in.operand(1), type, row);
    }

    static void requireShape(Instruction in, Instr[] row, Type type) {
        byte[] bits = type.slotBits();
        boolean fits = bits.length == row.length;
        for (int i = 0; fits && i < bits.length; i++) {
            fits = row[i].bits() == bits[i];
        }
        if (!fits) {
            throw in.invalid("has types that do not agree");
        }
    }

    void bind(int id, Type type, Instr[] row) {
        types[index.checked(id)] = type;
        rows[id] = row;
        pointers[id] = null;
        if (index.decorations.has(id, SpvDecorationNonUniform)) {
            for (Instr part : row) {
                if (part.op() == Op.DESCRIPTOR) {
                    part.setFlags(Instr.NON_UNIFORM);
                }
            }
        }
    }

    void define(Instruction in, Pointer pointer) {
        int id = index.checked(in.operand(1));
        Type type = reading.types.get(in.operand(0));
        types[id] = type;
        if (type.kind != Type.Kind.POINTER) {
            throw in.invalid("must give a pointer");
        }
        rows[id] = null;
        pointers[id] =
                index.decorations.has(id, SpvDecorationNonUniform) ? pointer.withFlags(Instr.NON_UNIFORM) : pointer;
    }

    /** Gives an instruction the value of another id, be that scalars or a pointer. */
    void alias(Instruction in, int source) {
        if (isPointer(source)) {
            define(in, pointer(source));
        } else if (type(source).kind == Type.Kind.IMAGE && reading.types.get(in.operand(0)).kind == Type.Kind.POINTER) {
            // A pointer to a texel is held under its image's type.
            bind(in.operand(1), type(source), row(source));
        } else {
            define(in, row(source));
        }
    }

    /** A row of undefined or of zero scalars. */
    Instr[] filled(Type type, boolean undefined) {
        byte[] bits = type.slotBits();
        Instr[] row = new Instr[bits.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = undefined ? emitter.shader.undef(bits[i]) : emitter.shader.constant(bits[i], 0);
        }
        reading.spend(row.length);
        return row;
    }
}
