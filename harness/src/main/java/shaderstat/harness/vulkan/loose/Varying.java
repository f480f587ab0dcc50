package shaderstat.harness.vulkan.loose;

import static shaderstat.harness.vulkan.loose.Reflection.ABSENT;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.BuiltIn;
import shaderstat.ir.spirv.Decoration;
import shaderstat.ir.spirv.Spv;
import shaderstat.ir.spirv.StorageClass;

/**
 * A value that passes between a shader and its neighbour.
 *
 * @param variable the shader's own, with the decorations that the neighbour has to match
 * @param type for one vertex
 * @param builtIn which one it is, or {@link Reflection#ABSENT} if it goes by location
 */
record Varying(int variable, int type, int builtIn, boolean perPatch) {

    /** Of the built-ins, only those that one stage writes and the next reads. */
    static List<Varying> of(Reflection shader, int storageClass) {
        List<Varying> found = new ArrayList<>();
        for (int variable : shader.interfaceVariables(storageClass)) {
            int whole = shader.typeOf(variable);
            boolean array = shader.opcode(whole) == Spv.TYPE_ARRAY;
            int element = array ? shader.partType(whole, 0) : whole;
            boolean perPatch = shader.isDecorated(variable, Decoration.PATCH)
                    || shader.decoration(element, 0, Decoration.PATCH) != ABSENT;
            int type = !perPatch && hasElementPerVertex(shader, variable) ? element : whole;
            if (shader.isDecorated(variable, Decoration.BUILT_IN)) {
                addBuiltIn(
                        shader,
                        new Varying(variable, type, shader.decoration(variable, Decoration.BUILT_IN), false),
                        found);
            } else if (shader.decoration(type, 0, Decoration.BUILT_IN) != ABSENT) {
                for (int i = 0; i < shader.partCount(type); i++) {
                    int builtIn = shader.decoration(type, i, Decoration.BUILT_IN);
                    addBuiltIn(shader, new Varying(variable, shader.partType(type, i), builtIn, false), found);
                }
            } else if (shader.decoration(variable, Decoration.STREAM) <= 0) {
                found.add(new Varying(variable, type, ABSENT, perPatch));
            }
        }
        return found;
    }

    /** How many vertices the shader's inputs are declared for, or {@link Reflection#ABSENT}. */
    static int inputVertices(Reflection shader) {
        for (Varying input : of(shader, StorageClass.INPUT)) {
            if (!input.perPatch()) {
                return shader.arrayLength(shader.typeOf(input.variable()));
            }
        }
        return ABSENT;
    }

    private static boolean hasElementPerVertex(Reflection shader, int variable) {
        Stage stage = shader.stage();
        if (shader.storageClass(variable) == StorageClass.OUTPUT) {
            return stage == Stage.TCS || stage == Stage.MESH;
        }
        return stage == Stage.FS ? shader.isDecorated(variable, Decoration.PER_VERTEX_KHR) : stage != Stage.VS;
    }

    /** glslang declares all of gl_PerVertex, used or not; only the capabilities tell which. */
    private static void addBuiltIn(Reflection shader, Varying varying, List<Varying> found) {
        boolean passed =
                switch (varying.builtIn()) {
                    case BuiltIn.POSITION -> true;
                    case BuiltIn.POINT_SIZE ->
                        shader.hasCapability(Capability.TESSELLATION_POINT_SIZE)
                                || shader.hasCapability(Capability.GEOMETRY_POINT_SIZE);
                    case BuiltIn.CLIP_DISTANCE -> shader.hasCapability(Capability.CLIP_DISTANCE);
                    case BuiltIn.CULL_DISTANCE -> shader.hasCapability(Capability.CULL_DISTANCE);
                    default -> false;
                };
        if (passed) {
            found.add(varying);
        }
    }
}
