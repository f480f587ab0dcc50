package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.ir.spirv.Type.Kind;

/** Turns access chains into a handle and an offset. */
final class Addresses {
    private final Translation reading;
    private final Emitter emitter;
    private final Decorations decorations;

    Addresses(Translation reading, Emitter emitter, Decorations decorations) {
        this.reading = reading;
        this.emitter = emitter;
        this.decorations = decorations;
    }

    void accessChain(Instruction in) {
        Values values = reading.values;
        // An untyped chain names the type that it starts from, before its base.
        boolean untyped = in.opcode() >= SpvOpUntypedAccessChainKHR;
        int first = untyped ? 4 : 3;
        int base = in.operand(first - 1);
        Pointer pointer = values.pointer(base).copy();
        if (untyped) {
            pointer.type = reading.types.get(in.operand(2));
        }
        if (in.opcode() == SpvOpPtrAccessChain
                || in.opcode() == SpvOpInBoundsPtrAccessChain
                || in.opcode() >= SpvOpUntypedPtrAccessChainKHR) {
            advance(pointer, values.scalar(in, first++), elementStride(pointer, base), 0, true);
        }
        for (int i = first; i < in.count(); i++) {
            Instr index = values.scalar(in, i);
            if (pointer.handleLevels > 0 && decorations.has(in.operand(i), SpvDecorationNonUniform)) {
                pointer.flags |= Instr.NON_UNIFORM;
            }
            if (pointer.type.kind != Kind.STRUCT) {
                element(pointer, index);
            } else if (index.isConstant()) {
                member(pointer, (int) Math.min(index.imm() & Long.MAX_VALUE, Integer.MAX_VALUE));
            } else {
                throw in.invalid("picks a member by an index that is no constant");
            }
        }
        if (untyped && space(pointer) == Space.IMAGE && (pointer.constant != 0 || pointer.dynamic != null)) {
            throw in.unsupported("to a byte offset in a descriptor heap");
        }
        values.define(in, pointer);
    }

    /** The distance from what the id points to, to its neighbour in an array. */
    long elementStride(Pointer pointer, int id) {
        int stride = decorations.value(reading.values.type(id).id, SpvDecorationArrayStride);
        boolean explicit = pointer.layout == MemoryLayout.EXPLICIT && stride != Decorations.ABSENT;
        return explicit ? stride : pointer.layout.size(pointer.type);
    }

    /** An index with its stride, and an offset, all in bytes. */
    void rawAccessChain(Instruction in) {
        Values values = reading.values;
        Pointer pointer = values.pointer(in.operand(2)).copy();
        pointer.type = reading.types.pointee(reading.types.get(in.operand(0)));
        advance(pointer, values.scalar(in, 4), values.constant(in.operand(3)), 0, false);
        advance(pointer, values.scalar(in, 5), 1, 0, false);
        values.define(in, pointer);
    }

    /** The start of the buffer whose descriptor lies in a heap. */
    void bufferPointer(Instruction in) {
        Pointer pointer = reading.values.pointer(in.operand(2)).copy();
        if (space(pointer) != Space.IMAGE) {
            throw in.invalid("needs a descriptor heap");
        }
        Type type = reading.types.get(in.operand(0));
        Space space = reading.types.storageClass(type) == SpvStorageClassUniform ? Space.UNIFORM : Space.BUFFER;
        pointer.type = reading.types.pointee(type);
        pointer.resource = new Resource(space, pointer.resource.set(), pointer.resource.binding(), Resource.NONE, 0);
        pointer.handleLevels = 0;
        reading.values.define(in, pointer);
    }

    /** A pointer to one member, column or element. */
    Pointer child(Pointer parent, int index) {
        Pointer pointer = parent.copy();
        if (parent.type.kind == Kind.STRUCT) {
            member(pointer, index);
        } else {
            element(pointer, emitter.int32(index));
        }
        return pointer;
    }

    void member(Pointer pointer, int index) {
        Type struct = pointer.type;
        pointer.type = struct.child(index);
        pointer.constant += struct.memberOffsets(pointer.layout)[index];
        if (pointer.local != null) {
            return;
        }
        Traits traits = struct.traits(index);
        pointer.matrixStride = traits.matrixStride;
        pointer.rowMajor = traits.rowMajor;
        pointer.flags |= traits.access;
        if (pointer.layout == MemoryLayout.LOCATIONS) {
            Resource outer = pointer.resource;
            int qualifiers = outer.qualifiers() | traits.qualifiers;
            pointer.resource = new Resource(outer.space(), Resource.NONE, Resource.NONE, traits.builtIn, qualifiers);
            if (traits.builtIn != Resource.NONE) {
                pointer.layout = MemoryLayout.NATURAL;
                pointer.constant = 0;
            }
        }
    }

    private void element(Pointer pointer, Instr index) {
        Type sequence = pointer.type;
        long stride = stride(pointer);
        pointer.type = sequence.child(0);
        if (pointer.handleLevels == 0) {
            advance(pointer, index, stride, sequence.length, false);
            return;
        }
        pointer.handleLevels--;
        Instr element = emitter.resize(index, 32, true);
        if (!element.isConstant()) {
            element = scale(element, 1, sequence.length, space(pointer));
        }
        if (pointer.handle != null) {
            Instr outer = emitter.alu(Op.IMUL, emitter.reach(pointer.handle), emitter.int32(sequence.length));
            element = emitter.alu(Op.IADD, outer, element);
        }
        pointer.handle = element;
    }

    /** The distance between the elements, the columns or the components of what is pointed to. */
    long stride(Pointer pointer) {
        Type sequence = pointer.type;
        boolean explicit = pointer.layout == MemoryLayout.EXPLICIT;
        int scalar = pointer.layout.scalarSize(sequence.bits);
        if (sequence.kind == Kind.VECTOR) {
            return explicit && pointer.rowMajor ? pointer.matrixStride : scalar;
        }
        if (explicit && sequence.kind == Kind.MATRIX && pointer.matrixStride > 0) {
            return pointer.rowMajor ? scalar : pointer.matrixStride;
        }
        int declared = explicit ? decorations.value(sequence.id, SpvDecorationArrayStride) : Decorations.ABSENT;
        return declared != Decorations.ABSENT ? declared : pointer.layout.size(sequence.child(0));
    }

    /** @param mayBeNegative whether the step can lead before the start of what is pointed to */
    private void advance(Pointer pointer, Instr index, long stride, int length, boolean mayBeNegative) {
        boolean physical = space(pointer) == Space.GLOBAL;
        if (physical && pointer.handle != null && (mayBeNegative || (index.bits() == 64 && !index.isConstant()))) {
            Instr step = emitter.alu(Op.IMUL, emitter.resize(index, 64, true), emitter.shader.constant(64, stride));
            pointer.handle = emitter.alu(Op.IADD, emitter.reach(pointer.handle), step);
        } else if (index.isConstant()) {
            pointer.constant += Bits.signExtend(index.imm(), index.bits()) * stride;
        } else {
            Instr step = scale(emitter.resize(index, 32, true), stride, length, space(pointer));
            pointer.dynamic =
                    pointer.dynamic == null ? step : emitter.alu(Op.IADD, emitter.reach(pointer.dynamic), step);
            pointer.extent += length == 0 ? Type.MAX_SLOTS : (length - 1) * stride;
        }
    }

    private Instr scale(Instr index, long stride, int length, Space space) {
        return emitter.builder
                .emit(Op.ELEMENT, 32, index)
                .setImm(stride & 0xffffffffL)
                .setExtent(length)
                .setDetail(space);
    }

    static Space space(Pointer pointer) {
        return pointer.local != null ? Space.PRIVATE : pointer.resource.space();
    }

    /** The first operand of an access through the pointer. */
    Instr handle(Pointer pointer) {
        Instr handle = pointer.handle == null ? emitter.zero : emitter.reach(pointer.handle);
        Space space = space(pointer);
        boolean bound = space == Space.UNIFORM || space == Space.BUFFER || space == Space.IMAGE;
        if (!bound || pointer.resource.equals(PointerValues.ANY_BUFFER)) {
            return handle;
        }
        return emitter.builder
                .emit(Op.DESCRIPTOR, 32, handle)
                .setDetail(pointer.resource)
                .setFlags(pointer.flags & Instr.NON_UNIFORM);
    }

    /** The whole offset, with its constant part. */
    Instr offset(Pointer pointer) {
        Instr constant = emitter.int32(pointer.constant);
        if (pointer.dynamic == null) {
            return constant;
        }
        Instr dynamic = emitter.reach(pointer.dynamic);
        return pointer.constant == 0 ? dynamic : emitter.alu(Op.IADD, dynamic, constant);
    }
}
