package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.ir.spirv.Type.Kind;

/** Atomic loads, stores and updates, of memory and of texels. */
final class AtomicReader {
    private final Translation reading;
    private final Emitter emitter;

    AtomicReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    /** An atomic that releases has a memory barrier before it, and one that acquires has one after it. */
    void read(Instruction in) {
        int first = in.opcode() == SpvOpAtomicStore ? 2 : 4;
        long semantics = reading.values.constant(in.operand(first));
        if (in.opcode() == SpvOpAtomicCompareExchange) {
            semantics |= reading.values.constant(in.operand(first + 1));
        }
        if (in.opcode() != SpvOpAtomicLoad) {
            reading.order.release(semantics);
        }
        access(in);
        if (in.opcode() != SpvOpAtomicStore) {
            reading.order.acquire(semantics);
        }
    }

    private void access(Instruction in) {
        boolean store = in.opcode() == SpvOpAtomicStore;
        int target = in.operand(store ? 0 : 2);
        if (reading.values.type(target).kind == Kind.IMAGE) {
            reading.images.atomic(in, target, atomicData(in));
            return;
        }
        Type type = store ? reading.values.type(in.operand(3)) : reading.types.get(in.operand(0));
        Pointer pointer = reading.values.pointer(target, type).withFlags(Instr.VOLATILE);
        Instr[] data = atomicData(in);
        if (store) {
            reading.memory.store(in, pointer, data);
        } else if (in.opcode() == SpvOpAtomicLoad) {
            reading.values.define(in, reading.memory.load(pointer));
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
        reading.order.noteWrite(space);
        Instr handle = reading.addresses.handle(pointer);
        Instr offset = reading.addresses.offset(pointer);
        int bits = pointer.type.bits;
        if (in.opcode() == SpvOpAtomicCompareExchange) {
            return reading.memory.access(Op.ATOMIC_COMPARE_EXCHANGE, bits, pointer, handle, offset, data[0], data[1]);
        }
        if (data.length != 1) {
            throw in.invalid("has types that do not agree");
        }
        if (in.opcode() == SpvOpAtomicExchange) {
            return reading.memory.access(Op.ATOMIC_EXCHANGE, bits, pointer, handle, offset, data[0]);
        }
        return reading.memory
                .access(Op.ATOMIC, bits, pointer, handle, offset, data[0])
                .setCombiner(combiner(in.opcode()));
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
}
