package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Space;
import shaderstat.ir.spirv.Type.Kind;

/**
 * Pointers that are selected, stored or compared, and so must be scalars. A physical pointer is its address. A variable
 * pointer, which leads into a storage buffer or the workgroup's memory, is a descriptor and an offset.
 */
final class PointerValues {
    /** What a variable pointer leads into. Its handle is a descriptor already. */
    static final Resource ANY_BUFFER = Resource.of(Space.BUFFER);

    /** Stands for the descriptor of the workgroup's memory, so that its first byte differs from the null pointer. */
    private static final int WORKGROUP = 1;

    private final Translation reading;
    private final Emitter emitter;

    // What the scalars do not carry. A module's workgroup variables either all have an explicit layout or none does.
    private MemoryLayout sharedLayout = MemoryLayout.NATURAL;
    private int volatility;

    PointerValues(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    Instr[] scalars(Pointer pointer, Type type) {
        Addresses addresses = reading.addresses;
        Space space = Addresses.space(pointer);
        if (space == Space.GLOBAL && type.slots == 1) {
            Instr offset = addresses.offset(pointer);
            Instr base = addresses.handle(pointer);
            return new Instr[] {
                offset.isConstant(0) ? base : emitter.alu(Op.IADD, base, emitter.resize(offset, 64, false))
            };
        }
        if ((space != Space.BUFFER && space != Space.SHARED) || type.slots != 2 || pointer.handleLevels > 0) {
            throw unsupported(type);
        }
        volatility |= pointer.flags & Instr.VOLATILE;
        if (space == Space.SHARED) {
            sharedLayout = pointer.layout;
        }
        Instr descriptor = space == Space.SHARED ? emitter.int32(WORKGROUP) : addresses.handle(pointer);
        return new Instr[] {descriptor, addresses.offset(pointer)};
    }

    Pointer pointer(Instr[] scalars, Type type) {
        if (type.kind != Kind.POINTER) {
            throw ShaderException.invalid(emitter.opcodeName() + " needs a pointer");
        }
        Pointer pointer = new Pointer(reading.types.pointee(type), MemoryLayout.EXPLICIT);
        switch (reading.types.storageClass(type)) {
            case SpvStorageClassPhysicalStorageBuffer -> {
                pointer.handle = scalars[0];
                return pointer;
            }
            case SpvStorageClassStorageBuffer -> {
                pointer.resource = ANY_BUFFER;
                pointer.handle = scalars[0];
            }
            case SpvStorageClassWorkgroup -> {
                pointer.resource = Resource.SHARED;
                pointer.layout = sharedLayout;
            }
            default -> throw unsupported(type);
        }
        pointer.dynamic = scalars[1];
        pointer.flags = volatility;
        return pointer;
    }

    void compare(Instruction in) {
        Instr[] a = reading.composites.vector(in);
        Instr[] b = reading.values.row(in, 3, a.length);
        Instr equal = emitter.alu(Op.IEQ, a[0], b[0]);
        if (a.length > 1) {
            equal = emitter.alu(Op.IAND, equal, emitter.alu(Op.IEQ, a[1], b[1]));
        }
        reading.values.define(in, in.opcode() == SpvOpPtrEqual ? equal : emitter.not(equal));
    }

    /** The number of elements between two pointers into one array. */
    void subtract(Instruction in) {
        Pointer first = reading.values.pointer(in.operand(2));
        long stride = reading.addresses.elementStride(first, in.operand(2));
        Instr[] a = reading.composites.vector(in);
        int last = a.length - 1;
        Instr bytes = emitter.alu(Op.ISUB, a[last], reading.values.row(in, 3, a.length)[last]);
        Instr elements = emitter.alu(Op.IDIV, bytes, emitter.shader.constant(bytes.bits(), Math.max(1, stride)));
        reading.values.define(in, emitter.resize(elements, Math.max(1, reading.types.get(in.operand(0)).bits), true));
    }

    private ShaderException unsupported(Type type) {
        return ShaderException.unsupported(emitter.opcodeName() + " with a variable pointer into storage class "
                + reading.types.storageClass(type));
    }
}
