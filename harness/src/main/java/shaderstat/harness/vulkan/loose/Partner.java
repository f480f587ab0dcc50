package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;
import static shaderstat.ir.spirv.Decorations.ABSENT;
import static shaderstat.ir.spirv.Decorations.WHOLE;

import java.util.Arrays;
import java.util.List;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/**
 * Writes the stages that a shader needs around it. A driver links stages, dropping outputs that nobody reads and
 * folding inputs that are constant, so a partner reads every output and feeds every input a value that varies.
 */
final class Partner {
    /** What a tessellation shader declares its inputs with when it does not say how many there are. */
    static final int MAX_PATCH_VERTICES = 32;

    record Written(Stage stage, SpirvModule module) {}

    private final Reflection shader;
    private final ModuleWriter out = new ModuleWriter();
    private final MirroredInterface mirror;

    private Partner(Reflection shader) {
        this.shader = shader;
        mirror = new MirroredInterface(shader, out);
    }

    static List<Written> around(Reflection shader) {
        return switch (shader.stage()) {
            case CS, RGEN, RAHIT, RCHIT, RMISS, RINT, RCALL -> List.of();
            case VS, MESH -> List.of(new Partner(shader).fragment(Varying.of(shader, SpvStorageClassOutput)));
            case FS -> List.of(new Partner(shader).vertex(Varying.of(shader, SpvStorageClassInput)));
            case GS ->
                List.of(
                        new Partner(shader).vertex(Varying.of(shader, SpvStorageClassInput)),
                        new Partner(shader).fragment(Varying.of(shader, SpvStorageClassOutput)));
            case TCS ->
                List.of(
                        new Partner(shader).vertex(Varying.of(shader, SpvStorageClassInput)),
                        new Partner(shader).evaluation(),
                        new Partner(shader).fragment(List.of()));
            case TES ->
                List.of(
                        new Partner(shader).vertex(List.of()),
                        new Partner(shader).control(),
                        new Partner(shader).fragment(Varying.of(shader, SpvStorageClassOutput)));
            case TASK -> List.of(new Partner(shader).mesh(), new Partner(shader).fragment(List.of()));
        };
    }

    /** The vertices of the patches that a tessellation shader reads. */
    static int patchVertices(Reflection shader) {
        int declared = Varying.inputVertices(shader);
        if (declared > 0 && declared < MAX_PATCH_VERTICES && shader.stage() == Stage.TCS) {
            return declared;
        }
        if (shader.mode(SpvExecutionModeOutputVertices) > 0) {
            return shader.mode(SpvExecutionModeOutputVertices);
        }
        if (declared > 0 && declared < MAX_PATCH_VERTICES) {
            return declared;
        }
        return shader.mode(SpvExecutionModeTriangles) != ABSENT ? 3 : 4;
    }

    private Written vertex(List<Varying> varyings) {
        int seed = loadBuiltIn(SpvBuiltInVertexIndex, out.uint());
        boolean hasPosition = false;
        for (Varying varying : varyings) {
            out.store(mirror.declare(varying, SpvStorageClassOutput, 0), mirror.invent(varying.type(), seed));
            hasPosition |= varying.builtIn() == SpvBuiltInPosition;
        }
        if (!hasPosition) {
            storeEverywhere(builtIn(SpvStorageClassOutput, SpvBuiltInPosition, vector(4)), vector(4), 4, toFloat(seed));
        }
        return finish(Stage.VS);
    }

    private Written control() {
        int vertices = patchVertices(shader);
        out.mode(SpvExecutionModeOutputVertices, vertices);
        completeTessellationModes();
        int invocation = loadBuiltIn(SpvBuiltInInvocationId, out.uint());
        int patch = loadBuiltIn(SpvBuiltInPrimitiveId, out.uint());
        int seed = out.value(SpvOpIAdd, out.uint(), invocation, patch);
        for (Varying varying : Varying.of(shader, SpvStorageClassInput)) {
            int value = mirror.invent(varying.type(), varying.perPatch() ? patch : seed);
            out.store(perVertex(varying, SpvStorageClassOutput, vertices, invocation), value);
        }
        storeLevels(SpvBuiltInTessLevelOuter, 4, patch);
        storeLevels(SpvBuiltInTessLevelInner, 2, patch);
        return finish(Stage.TCS);
    }

    private Written evaluation() {
        completeTessellationModes();
        int sum = out.value(SpvOpCompositeExtract, out.float32(), loadBuiltIn(SpvBuiltInTessCoord, vector(3)), 0);
        int vertex = loadBuiltIn(SpvBuiltInPrimitiveId, out.uint());
        for (Varying varying : Varying.of(shader, SpvStorageClassOutput)) {
            sum = absorb(varying, perVertex(varying, SpvStorageClassInput, MAX_PATCH_VERTICES, vertex), sum);
        }
        storeEverywhere(builtIn(SpvStorageClassOutput, SpvBuiltInPosition, vector(4)), vector(4), 4, sum);
        return finish(Stage.TES);
    }

    private Written fragment(List<Varying> varyings) {
        out.mode(SpvExecutionModeOriginUpperLeft);
        int sum = out.value(SpvOpCompositeExtract, out.float32(), loadBuiltIn(SpvBuiltInFragCoord, vector(4)), 0);
        for (Varying varying : varyings) {
            // The rasterizer reads the built-ins.
            if (varying.builtIn() != ABSENT) {
                continue;
            }
            int input = mirror.declare(varying, SpvStorageClassInput, 0);
            if (shader.isDecorated(varying.variable(), SpvDecorationFlat) || mirror.mustBeFlat(varying.type())) {
                out.decorate(input, WHOLE, SpvDecorationFlat);
            }
            if (shader.isDecorated(varying.variable(), SpvDecorationPerPrimitiveEXT)
                    || shader.decoration(varying.type(), 0, SpvDecorationPerPrimitiveEXT) != ABSENT) {
                out.capability(SpvCapabilityMeshShadingEXT);
                out.decorate(input, WHOLE, SpvDecorationPerPrimitiveEXT);
            }
            sum = absorb(varying, input, sum);
        }
        int colour = out.variable(SpvStorageClassOutput, vector(4));
        out.decorate(colour, WHOLE, SpvDecorationLocation, 0);
        storeEverywhere(colour, vector(4), 4, sum);
        return finish(Stage.FS);
    }

    /** A task shader's payload goes through memory, so its partner need not read it. */
    private Written mesh() {
        out.capability(SpvCapabilityMeshShadingEXT);
        out.mode(SpvExecutionModeLocalSize, 1, 1, 1);
        out.mode(SpvExecutionModeOutputVertices, 3);
        out.mode(SpvExecutionModeOutputPrimitivesEXT, 1);
        out.mode(SpvExecutionModeOutputTrianglesEXT);
        return finish(Stage.MESH);
    }

    /** Either tessellation stage may declare these; GLSL has them in the second, HLSL mostly in the first. */
    private void completeTessellationModes() {
        out.capability(SpvCapabilityTessellation);
        supplyUnlessDeclared(SpvExecutionModeTriangles, SpvExecutionModeQuads, SpvExecutionModeIsolines);
        supplyUnlessDeclared(
                SpvExecutionModeSpacingEqual,
                SpvExecutionModeSpacingFractionalEven,
                SpvExecutionModeSpacingFractionalOdd);
        supplyUnlessDeclared(SpvExecutionModeVertexOrderCcw, SpvExecutionModeVertexOrderCw);
    }

    private void supplyUnlessDeclared(int usual, int... others) {
        boolean declared = shader.mode(usual) != ABSENT;
        for (int other : others) {
            declared |= shader.mode(other) != ABSENT;
        }
        if (!declared) {
            out.mode(usual);
        }
    }

    /** Declares a varying of a tessellation stage, and returns a pointer to one vertex's. */
    private int perVertex(Varying varying, int storageClass, int vertices, int vertex) {
        if (varying.perPatch()) {
            return mirror.declare(varying, storageClass, 0);
        }
        int pointer = out.type(SpvOpTypePointer, storageClass, mirror.copy(varying.type()));
        return out.value(SpvOpAccessChain, pointer, mirror.declare(varying, storageClass, vertices), vertex);
    }

    private int absorb(Varying varying, int pointer, int sum) {
        return mirror.absorb(varying.type(), out.value(SpvOpLoad, mirror.copy(varying.type()), pointer), sum);
    }

    private void storeLevels(int builtIn, int count, int seed) {
        int type = out.array(out.float32(), count);
        int levels = builtIn(SpvStorageClassOutput, builtIn, type);
        out.decorate(levels, WHOLE, SpvDecorationPatch);
        storeEverywhere(levels, type, count, toFloat(seed));
    }

    private void storeEverywhere(int variable, int type, int count, int value) {
        int[] values = new int[count];
        Arrays.fill(values, value);
        out.store(variable, out.value(SpvOpCompositeConstruct, type, values));
    }

    private int builtIn(int storageClass, int builtIn, int type) {
        int variable = out.variable(storageClass, type);
        out.decorate(variable, WHOLE, SpvDecorationBuiltIn, builtIn);
        return variable;
    }

    private int loadBuiltIn(int builtIn, int type) {
        return out.value(SpvOpLoad, type, builtIn(SpvStorageClassInput, builtIn, type));
    }

    private int toFloat(int value) {
        return out.value(SpvOpConvertUToF, out.float32(), value);
    }

    private int vector(int components) {
        return out.type(SpvOpTypeVector, out.float32(), components);
    }

    private Written finish(Stage stage) {
        return new Written(stage, out.finish(stage.executionModel()));
    }
}
