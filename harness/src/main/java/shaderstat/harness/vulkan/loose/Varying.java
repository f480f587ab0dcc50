package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;
import static shaderstat.ir.spirv.Decorations.ABSENT;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Stage;

/**
 * A value that passes between a shader and its neighbour.
 *
 * @param variable the shader's own, with the decorations that the neighbour has to match
 * @param type for one vertex
 * @param builtIn which one it is, or {@code ABSENT} if it goes by location
 */
record Varying(int variable, int type, int builtIn, boolean perPatch) {

    /** Of the built-ins, only those that one stage writes and the next reads. */
    static List<Varying> of(Reflection shader, int storageClass) {
        List<Varying> found = new ArrayList<>();
        for (int variable : shader.interfaceVariables(storageClass)) {
            int whole = shader.typeOf(variable);
            boolean array = shader.opcode(whole) == SpvOpTypeArray;
            int element = array ? shader.partType(whole, 0) : whole;
            boolean perPatch = shader.isDecorated(variable, SpvDecorationPatch)
                    || shader.decoration(element, 0, SpvDecorationPatch) != ABSENT;
            int type = !perPatch && hasElementPerVertex(shader, variable) ? element : whole;
            if (shader.isDecorated(variable, SpvDecorationBuiltIn)) {
                addBuiltIn(
                        shader,
                        new Varying(variable, type, shader.decoration(variable, SpvDecorationBuiltIn), false),
                        found);
            } else if (shader.decoration(type, 0, SpvDecorationBuiltIn) != ABSENT) {
                for (int i = 0; i < shader.partCount(type); i++) {
                    int builtIn = shader.decoration(type, i, SpvDecorationBuiltIn);
                    addBuiltIn(shader, new Varying(variable, shader.partType(type, i), builtIn, false), found);
                }
            } else if (shader.decoration(variable, SpvDecorationStream) <= 0) {
                found.add(new Varying(variable, type, ABSENT, perPatch));
            }
        }
        return found;
    }

    /** How many vertices the shader's inputs are declared for, or {@code ABSENT}. */
    static int inputVertices(Reflection shader) {
        for (Varying input : of(shader, SpvStorageClassInput)) {
            if (!input.perPatch()) {
                return shader.arrayLength(shader.typeOf(input.variable()));
            }
        }
        return ABSENT;
    }

    private static boolean hasElementPerVertex(Reflection shader, int variable) {
        Stage stage = shader.stage();
        if (shader.storageClass(variable) == SpvStorageClassOutput) {
            return stage == Stage.TCS || stage == Stage.MESH;
        }
        return stage == Stage.FS ? shader.isDecorated(variable, SpvDecorationPerVertexKHR) : stage != Stage.VS;
    }

    /** glslang declares all of gl_PerVertex, used or not; only the capabilities tell which. */
    private static void addBuiltIn(Reflection shader, Varying varying, List<Varying> found) {
        boolean passed =
                switch (varying.builtIn()) {
                    case SpvBuiltInPosition -> true;
                    case SpvBuiltInPointSize ->
                        shader.hasCapability(SpvCapabilityTessellationPointSize)
                                || shader.hasCapability(SpvCapabilityGeometryPointSize);
                    case SpvBuiltInClipDistance -> shader.hasCapability(SpvCapabilityClipDistance);
                    case SpvBuiltInCullDistance -> shader.hasCapability(SpvCapabilityCullDistance);
                    default -> false;
                };
        if (passed) {
            found.add(varying);
        }
    }
}
