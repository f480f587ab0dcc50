package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;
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

    boolean aliased;

    void apply(int decoration, int value) {
        switch (decoration) {
            case SpvDecorationOffset -> offset = value;
            case SpvDecorationMatrixStride -> matrixStride = value;
            case SpvDecorationRowMajor -> rowMajor = true;
            case SpvDecorationLocation -> location = value;
            case SpvDecorationComponent -> component = value;
            case SpvDecorationBuiltIn -> builtIn = value;
            case SpvDecorationDescriptorSet -> set = value;
            case SpvDecorationBinding -> binding = value;
            case SpvDecorationFlat -> qualifiers |= Resource.FLAT;
            case SpvDecorationNoPerspective -> qualifiers |= Resource.NO_PERSPECTIVE;
            case SpvDecorationCentroid -> qualifiers |= Resource.CENTROID;
            case SpvDecorationSample -> qualifiers |= Resource.SAMPLE;
            case SpvDecorationPatch -> qualifiers |= Resource.PATCH;
            case SpvDecorationPerPrimitiveEXT -> qualifiers |= Resource.PER_PRIMITIVE;
            case SpvDecorationPerVertexKHR -> qualifiers |= Resource.ARRAYED | Resource.FLAT;
            case SpvDecorationIndex -> qualifiers |= value == 0 ? 0 : Resource.SECOND_SOURCE;
            case SpvDecorationNonWritable -> access |= Instr.READ_ONLY;
            case SpvDecorationVolatile, SpvDecorationCoherent -> access |= Instr.VOLATILE;
            case SpvDecorationAliased -> aliased = true;
            default -> {}
        }
    }
}
