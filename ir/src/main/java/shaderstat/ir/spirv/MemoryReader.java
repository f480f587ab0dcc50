package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Space;
import shaderstat.ir.spirv.Type.Kind;

/** Loads, stores and atomics, split into scalar accesses. */
final class MemoryReader {
    private static final int AVAILABLE_OR_VISIBLE = 0x8 | 0x10;

    private final Translation reading;
    private final Emitter emitter;
    private final List<Instr> bufferLoads = new ArrayList<>();
    private final List<Instr> imageLoads = new ArrayList<>();
    private boolean buffersWritten;
    private boolean imagesWritten;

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
        store(in, accessed(in, 0, 2, type), load(accessed(in, 1, 2, type)));
    }

    private Pointer accessed(Instruction in, int pointerOperand, int maskOperand, Type type) {
        Pointer pointer = reading.values.pointer(in.operand(pointerOperand), type);
        boolean ordered = in.count() > maskOperand
                && (in.operand(maskOperand) & (SpvMemoryAccessVolatileMask | AVAILABLE_OR_VISIBLE)) != 0;
        return ordered ? volatileCopy(pointer) : pointer;
    }

    private static Pointer volatileCopy(Pointer pointer) {
        Pointer copy = pointer.copy();
        copy.flags |= Instr.VOLATILE;
        return copy;
    }

    Instr[] load(Pointer pointer) {
        reading.spend(pointer.type.slots);
        if (pointer.local != null) {
            return reading.locals.load(pointer, pointer.local);
        }
        Instr[] row = new Instr[pointer.type.slotBits().length];
        transfer(pointer, row, 0, false);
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
        noteWrite(pointer.resource.space());
        transfer(pointer, row, 0, true);
    }

    /** Moves the scalars of what is pointed to between memory and the row. */
    private void transfer(Pointer pointer, Instr[] row, int at, boolean store) {
        Type type = pointer.type;
        if (type.isComposite() && type.kind != Kind.VECTOR) {
            for (int i = 0, next = at; i < type.length && type.slots > 0; next += type.child(i++).slots) {
                transfer(reading.addresses.child(pointer, i), row, next, store);
            }
            return;
        }
        Instr handle = reading.addresses.handle(pointer);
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
        if (!resource.space().isWritable()) {
            load.setFlags(Instr.READ_ONLY);
        } else if (load.has(Instr.VOLATILE)) {
            load.setFlags(Instr.VOLATILE);
        } else if (resource.space() == Space.BUFFER || resource.space() == Space.GLOBAL) {
            bufferLoads.add(load);
        }
        return load;
    }

    private Instr access(Op op, int bits, Pointer pointer, Instr... args) {
        int kept = op == Op.LOAD ? Instr.VOLATILE | Instr.READ_ONLY : Instr.VOLATILE;
        return emitter.builder.emit(op, bits, args).setDetail(pointer.resource).setFlags(pointer.flags & kept);
    }

    void atomic(Instruction in) {
        boolean store = in.opcode() == SpvOpAtomicStore;
        int target = in.operand(store ? 0 : 2);
        if (reading.values.type(target).kind == Kind.IMAGE) {
            reading.images.atomic(in, target, atomicData(in));
            return;
        }
        Type type = store ? reading.values.type(in.operand(3)) : reading.types.get(in.operand(0));
        Pointer pointer = volatileCopy(reading.values.pointer(target, type));
        Instr[] data = atomicData(in);
        if (store) {
            store(in, pointer, data);
        } else if (in.opcode() == SpvOpAtomicLoad) {
            reading.values.define(in, load(pointer));
        } else {
            reading.values.define(in, modify(in, pointer, data));
        }
    }

    /** The value that an atomic brings, then the one that it compares with. */
    private Instr[] atomicData(Instruction in) {
        Values values = reading.values;
        return switch (in.opcode()) {
            case SpvOpAtomicLoad -> new Instr[0];
            case SpvOpAtomicStore -> values.row(in, 3, 1);
            case SpvOpAtomicIIncrement, SpvOpAtomicIDecrement -> {
                int bits = Math.max(1, reading.types.get(in.operand(0)).bits);
                yield new Instr[] {emitter.shader.constant(bits, in.opcode() == SpvOpAtomicIIncrement ? 1 : -1)};
            }
            case SpvOpAtomicISub -> new Instr[] {emitter.alu(Op.INEG, values.scalar(in, 5))};
            case SpvOpAtomicCompareExchange -> new Instr[] {values.scalar(in, 6), values.scalar(in, 7)};
            default -> values.row(in.operand(5));
        };
    }

    private Instr modify(Instruction in, Pointer pointer, Instr[] data) {
        Space space = Addresses.space(pointer);
        if (space == Space.PRIVATE || space == Space.IMAGE || !space.isWritable() || pointer.type.isComposite()) {
            throw in.unsupported("on a vector, or on memory that is private or read-only");
        }
        for (Instr operand : data) {
            Values.requireShape(in, new Instr[] {operand}, pointer.type);
        }
        noteWrite(space);
        Instr handle = reading.addresses.handle(pointer);
        Instr offset = reading.addresses.offset(pointer);
        int bits = pointer.type.bits;
        if (in.opcode() == SpvOpAtomicCompareExchange) {
            return access(Op.ATOMIC_COMPARE_EXCHANGE, bits, pointer, handle, offset, data[0], data[1]);
        }
        if (data.length != 1) {
            throw in.invalid("has types that do not agree");
        }
        if (in.opcode() == SpvOpAtomicExchange) {
            return access(Op.ATOMIC_EXCHANGE, bits, pointer, handle, offset, data[0]);
        }
        return access(Op.ATOMIC, bits, pointer, handle, offset, data[0]).setCombiner(combiner(in.opcode()));
    }

    private static Op combiner(int opcode) {
        return switch (opcode) {
            case SpvOpAtomicSMin -> Op.IMIN;
            case SpvOpAtomicUMin -> Op.UMIN;
            case SpvOpAtomicSMax -> Op.IMAX;
            case SpvOpAtomicUMax -> Op.UMAX;
            case SpvOpAtomicAnd -> Op.IAND;
            case SpvOpAtomicOr -> Op.IOR;
            case SpvOpAtomicXor -> Op.IXOR;
            case SpvOpAtomicFAddEXT -> Op.FADD;
            case SpvOpAtomicFMinEXT -> Op.FMIN;
            case SpvOpAtomicFMaxEXT -> Op.FMAX;
            default -> Op.IADD;
        };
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

    void noteImageLoad(Instr load) {
        imageLoads.add(load);
    }

    void noteWrite(Space space) {
        buffersWritten |= space == Space.BUFFER || space == Space.GLOBAL;
        imagesWritten |= space == Space.IMAGE;
    }

    /** Once all is read: where the shader writes no buffer, or no image, its loads from them may be reordered. */
    void markReadOnlyLoads() {
        for (Instr load : buffersWritten ? List.<Instr>of() : bufferLoads) {
            load.setFlags(Instr.READ_ONLY);
        }
        for (Instr load : imagesWritten ? List.<Instr>of() : imageLoads) {
            load.setFlags(Instr.READ_ONLY);
        }
    }
}
