package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Space;
import shaderstat.ir.spirv.Type.Kind;

/** Loads and stores, split into scalar accesses. */
final class MemoryReader {
    private static final int AVAILABLE_OR_VISIBLE =
            SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask;

    /** In scalars. Below this, repeated reads are too few to matter, and are left to CSE. */
    private static final int LARGE = 256;

    private final Translation reading;
    private final Emitter emitter;

    /** The last large read of memory that never changes. A getter that returns a whole structure repeats it. */
    private @Nullable LargeRead lastLarge;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record LargeRead(Pointer pointer, Instr[] row) {}

    MemoryReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    void load(Instruction in) {
        reading.values.define(in, load(accessed(in, 2, 3, reading.types.get(in.operand(0)))));
    }

    void store(Instruction in) {
        store(in, accessed(in, 0, 2, reading.values.type(in.operand(1))), reading.values.row(in.operand(1)));
    }

    void copy(Instruction in) {
        int typed = in.operand(reading.values.type(in.operand(0)).untyped ? 1 : 0);
        Type type = reading.values.pointer(typed).type;
        // The source has the target's memory operands, unless a second set follows those.
        int parameters = in.count() > 2 ? in.operand(2) & (SpvMemoryAccessAlignedMask | AVAILABLE_OR_VISIBLE) : 0;
        int second = 3 + Integer.bitCount(parameters);
        store(in, accessed(in, 0, 2, type), load(accessed(in, 1, in.count() > second ? second : 2, type)));
    }

    private Pointer accessed(Instruction in, int pointerOperand, int maskOperand, Type type) {
        Pointer pointer = reading.values.pointer(in.operand(pointerOperand), type);
        int mask = in.count() > maskOperand ? in.operand(maskOperand) : 0;
        if ((mask & (SpvMemoryAccessVolatileMask | AVAILABLE_OR_VISIBLE)) != 0) {
            return pointer.withFlags(Instr.VOLATILE);
        }
        if ((mask & SpvMemoryAccessNonPrivatePointerMask) != 0) {
            // That this shader does not write there says nothing of those that it synchronises with.
            pointer = pointer.copy();
            pointer.flags &= ~Instr.READ_ONLY;
        }
        return pointer;
    }

    Instr[] load(Pointer pointer) {
        reading.spend(pointer.type.slots);
        if (pointer.local != null) {
            return reading.locals.load(pointer, pointer.local);
        }
        if (lastLarge != null && lastLarge.pointer.isSameAs(pointer) && emitter.isVisible(lastLarge.row[0])) {
            return lastLarge.row;
        }
        Instr[] row = new Instr[pointer.type.slotBits().length];
        transfer(pointer, null, row, 0, false);
        if (row.length >= LARGE && Arrays.stream(row).allMatch(part -> part.has(Instr.READ_ONLY))) {
            lastLarge = new LargeRead(pointer, row);
        }
        return row;
    }

    void store(Instruction in, Pointer pointer, Instr... row) {
        Values.requireShape(in, row, pointer.type);
        reading.spend(row.length);
        if (pointer.local != null) {
            reading.locals.store(pointer, pointer.local, row);
            return;
        }
        if (!pointer.resource.space().isWritable() || pointer.resource.space() == Space.IMAGE) {
            throw in.invalid("writes to memory that is read-only");
        }
        reading.order.noteWrite(pointer.resource.space());
        transfer(pointer, null, row, 0, true);
    }

    /** Moves the scalars of what is pointed to between memory and the row. Its parts share the handle, once that is known. */
    private void transfer(Pointer pointer, @Nullable Instr known, Instr[] row, int at, boolean store) {
        Type type = pointer.type;
        Instr handle = known != null || pointer.handleLevels > 0 ? known : reading.addresses.handle(pointer);
        if (type.isComposite() && type.kind != Kind.VECTOR) {
            for (int i = 0, next = at; i < type.length && type.slots > 0; next += type.child(i++).slots) {
                transfer(reading.addresses.child(pointer, i), handle, row, next, store);
            }
            return;
        }
        handle = handle == null ? reading.addresses.handle(pointer) : handle;
        if (pointer.resource.space() == Space.IMAGE) {
            if (!type.isDescriptor()) {
                throw ShaderException.unsupported(emitter.opcodeName() + " of data from a descriptor heap");
            }
            Arrays.fill(row, at, at + type.slots, handle);
            return;
        }
        Instr offset = reading.addresses.offset(pointer);
        long stride = type.isComposite() ? reading.addresses.stride(pointer) : 0;
        for (int i = 0; i < type.slots; i++) {
            // Equal constant addresses must look equal, so they are not split into an offset and a base.
            long base = offset.isConstant() ? 0 : i * stride;
            Instr where = offset.isConstant() && i > 0 ? emitter.int32(offset.imm() + i * stride) : offset;
            if (store) {
                Instr value = type.bits == 1 ? emitter.convert(Op.B2I, 32, row[at + i]) : row[at + i];
                access(Op.STORE, 0, pointer, handle, where, value).setImm(base);
            } else {
                Instr value = loadScalar(pointer, handle, where, base);
                row[at + i] = type.bits == 1 ? emitter.alu(Op.INE, value, emitter.zero) : value;
            }
        }
    }

    private Instr loadScalar(Pointer pointer, Instr handle, Instr offset, long base) {
        Resource resource = pointer.resource;
        if (resource.builtIn() == SpvBuiltInHelperInvocation && (pointer.flags & Instr.VOLATILE) != 0) {
            return emitter.convert(Op.B2I, 32, emitter.builder.emit(Op.IS_HELPER, 1));
        }
        int bits = pointer.type.bits == 1 ? 32 : pointer.type.bits;
        Instr load = access(Op.LOAD, bits, pointer, handle, offset).setImm(base);
        if (load.has(Instr.VOLATILE) && (resource.space().isWritable() || resource.builtIn() == SpvBuiltInRayTmaxKHR)) {
            load.setFlags(Instr.VOLATILE);
        } else if (!resource.space().isWritable()) {
            load.setFlags(Instr.READ_ONLY);
        } else if (resource.space() == Space.BUFFER || resource.space() == Space.GLOBAL) {
            reading.order.noteLoad(load);
        }
        return load;
    }

    Instr access(Op op, int bits, Pointer pointer, Instr... args) {
        int kept = op == Op.LOAD && !pointer.aliased ? Instr.VOLATILE | Instr.READ_ONLY : Instr.VOLATILE;
        return emitter.builder.emit(op, bits, args).setDetail(pointer.resource).setFlags(pointer.flags & kept);
    }

    void arrayLength(Instruction in) {
        boolean untyped = in.opcode() == SpvOpUntypedArrayLengthKHR;
        Pointer array = reading.values.pointer(in.operand(untyped ? 3 : 2)).copy();
        if (untyped) {
            array.type = reading.types.get(in.operand(2));
        }
        if (array.type.kind != Kind.STRUCT || Addresses.space(array) != Space.BUFFER) {
            throw in.invalid("needs a storage buffer");
        }
        reading.addresses.member(array, in.operand(untyped ? 4 : 3));
        Instr size = emitter.builder.emit(Op.BUFFER_SIZE, 32, reading.addresses.handle(array));
        Instr start = reading.addresses.offset(array);
        Instr bytes = emitter.alu(Op.ISUB, emitter.alu(Op.UMAX, size, start), start);
        Instr length = emitter.alu(Op.UDIV, bytes, emitter.int32(reading.addresses.stride(array)));
        reading.values.define(in, emitter.resize(length, Math.max(1, reading.types.get(in.operand(0)).bits), false));
    }
}
