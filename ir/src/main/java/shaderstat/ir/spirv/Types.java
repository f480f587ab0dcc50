package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.spirv.Type.Kind;

/** Reads a module's types as they are first needed. */
final class Types {
    /** A cooperative matrix is spread over the lanes of a wave, which is taken to be this wide. */
    private static final int MATRIX_LANES = 64;

    private final Translation reading;
    private final ModuleIndex index;
    private final @Nullable Type[] types;

    Types(Translation reading, ModuleIndex index) {
        this.reading = reading;
        this.index = index;
        this.types = new Type[index.module.idBound()];
    }

    Type get(int id) {
        Type type = types[index.checked(id)];
        if (type == null) {
            reading.enter();
            type = read(index.definition(id));
            reading.leave();
            types[id] = type;
        }
        return type;
    }

    /** Read apart from the pointer's own type, since a structure may point to itself. Void for an untyped pointer. */
    Type pointee(Type pointer) {
        return pointer.untyped
                ? Type.leaf(Kind.VOID, pointer.id, 0)
                : get(index.definition(pointer.id, SpvOpTypePointer).operand(2));
    }

    int storageClass(Type pointer) {
        return index.definition(pointer.id).operand(1);
    }

    /** The {@code OpTypeImage} of an image or a sampled image. */
    Instruction image(Type type) {
        int id = type.kind == Kind.SAMPLED_IMAGE ? index.definition(type.id).operand(1) : type.id;
        return index.definition(id, SpvOpTypeImage);
    }

    private Type read(Instruction in) {
        int id = in.operand(0);
        return switch (in.opcode()) {
            case SpvOpTypeVoid -> Type.leaf(Kind.VOID, id, 0);
            case SpvOpTypeBool -> Type.leaf(Kind.BOOL, id, 1);
            case SpvOpTypeInt -> Type.leaf(Kind.INT, id, width(in, 8));
            case SpvOpTypeFloat ->
                in.count() > 2
                        ? Type.leaf(Kind.ENCODED_FLOAT, id, width(in, 8))
                        : Type.leaf(Kind.FLOAT, id, width(in, 16));
            case SpvOpTypeVector -> sequence(in, Kind.VECTOR, in.operand(2));
            case SpvOpTypeVectorIdEXT -> sequence(in, Kind.VECTOR, constant(in, 2));
            case SpvOpTypeCooperativeMatrixKHR, SpvOpTypeCooperativeMatrixNV ->
                sequence(in, Kind.VECTOR, Math.max(1, constant(in, 3) * constant(in, 4) / MATRIX_LANES));
            case SpvOpTypeMatrix -> sequence(in, Kind.MATRIX, in.operand(2));
            case SpvOpTypeArray -> sequence(in, Kind.ARRAY, constant(in, 2));
            case SpvOpTypeRuntimeArray -> Type.sequence(Kind.ARRAY, id, get(in.operand(1)), 0);
            case SpvOpTypeStruct -> {
                Type[] members = new Type[in.count() - 1];
                for (int i = 0; i < members.length; i++) {
                    members[i] = get(in.operand(i + 1));
                }
                yield Type.struct(id, members, index.decorations.traits(id, members.length));
            }
            case SpvOpTypePointer, SpvOpTypeUntypedPointerKHR -> {
                Type pointer =
                        Type.leaf(Kind.POINTER, id, in.operand(1) == SpvStorageClassPhysicalStorageBuffer ? 64 : 32);
                pointer.untyped = in.opcode() == SpvOpTypeUntypedPointerKHR;
                yield pointer;
            }
            case SpvOpTypeImage -> Type.leaf(Kind.IMAGE, id, 32);
            case SpvOpTypeSampledImage -> Type.leaf(Kind.SAMPLED_IMAGE, id, 32);
            case SpvOpTypeSampler,
                    SpvOpTypeBufferEXT,
                    SpvOpTypeAccelerationStructureKHR,
                    SpvOpTypeRayQueryKHR,
                    SpvOpTypeHitObjectNV,
                    SpvOpTypeHitObjectEXT,
                    SpvOpTypeTensorLayoutNV,
                    SpvOpTypeTensorViewNV,
                    SpvOpTypeTensorARM -> Type.leaf(Kind.HANDLE, id, 32);
            default ->
                throw OpcodeTable.name(in.opcode()).startsWith("OpType") ? in.unsupported() : in.invalid("is no type");
        };
    }

    private static int width(Instruction in, int least) {
        int bits = in.operand(1);
        if (bits < least || bits > 64 || Integer.bitCount(bits) != 1) {
            throw in.unsupported("of " + Integer.toUnsignedString(bits) + " bits");
        }
        return bits;
    }

    private long constant(Instruction in, int operand) {
        return reading.values.constant(in.operand(operand));
    }

    private Type sequence(Instruction in, Kind kind, long length) {
        Type element = get(in.operand(1));
        boolean fits =
                switch (kind) {
                    case VECTOR -> element.slots == 1 && !element.isComposite();
                    case MATRIX -> element.kind == Kind.VECTOR && length <= 4 && element.length <= 4;
                    default -> element.kind != Kind.VOID;
                };
        // The default values of specialization constants can make an array empty, and drivers take that.
        if (!fits || length < (kind == Kind.ARRAY ? 0 : 1) || length > Integer.MAX_VALUE) {
            throw in.invalid("has an impossible element type or length");
        }
        return Type.sequence(kind, in.operand(0), element, (int) length);
    }
}
