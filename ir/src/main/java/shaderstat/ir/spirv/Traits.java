package shaderstat.ir.spirv;

import static shaderstat.ir.spirv.Decorations.ABSENT;

import shaderstat.ir.Instr;
import shaderstat.ir.Resource;

/** What the decorations of a variable or of a member say about where it lies and how it is accessed. */
final class Traits {
    int offset = ABSENT;
    int matrixStride;
    boolean rowMajor;
    int location = ABSENT;
    int component;
    int builtIn = Resource.NONE;
    int set;
    int binding;

    /** {@link Resource}'s qualifiers. */
    int qualifiers;

    /** {@link Instr}'s flags, for the accesses. */
    int access;

    void apply(int decoration, int value) {
        switch (decoration) {
            case Decoration.OFFSET -> offset = value;
            case Decoration.MATRIX_STRIDE -> matrixStride = value;
            case Decoration.ROW_MAJOR -> rowMajor = true;
            case Decoration.LOCATION -> location = value;
            case Decoration.COMPONENT -> component = value;
            case Decoration.BUILT_IN -> builtIn = value;
            case Decoration.DESCRIPTOR_SET -> set = value;
            case Decoration.BINDING -> binding = value;
            case Decoration.FLAT -> qualifiers |= Resource.FLAT;
            case Decoration.NO_PERSPECTIVE -> qualifiers |= Resource.NO_PERSPECTIVE;
            case Decoration.CENTROID -> qualifiers |= Resource.CENTROID;
            case Decoration.SAMPLE -> qualifiers |= Resource.SAMPLE;
            case Decoration.PATCH -> qualifiers |= Resource.PATCH;
            case Decoration.PER_PRIMITIVE_EXT -> qualifiers |= Resource.PER_PRIMITIVE;
            case Decoration.PER_VERTEX_KHR -> qualifiers |= Resource.ARRAYED | Resource.FLAT;
            case Decoration.INDEX -> qualifiers |= value == 0 ? 0 : Resource.SECOND_SOURCE;
            case Decoration.NON_WRITABLE -> access |= Instr.READ_ONLY;
            case Decoration.VOLATILE, Decoration.COHERENT -> access |= Instr.VOLATILE;
            default -> {}
        }
    }
}
