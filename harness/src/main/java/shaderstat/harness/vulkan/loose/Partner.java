package shaderstat.harness.vulkan.loose;

import static shaderstat.harness.vulkan.loose.Reflection.ABSENT;
import static shaderstat.harness.vulkan.loose.Reflection.WHOLE;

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
            case VS, MESH -> List.of(new Partner(shader).fragment(Varying.of(shader, Spv.OUTPUT)));
            case FS -> List.of(new Partner(shader).vertex(Varying.of(shader, Spv.INPUT)));
            case GS ->
                List.of(
                        new Partner(shader).vertex(Varying.of(shader, Spv.INPUT)),
                        new Partner(shader).fragment(Varying.of(shader, Spv.OUTPUT)));
            case TCS ->
                List.of(
                        new Partner(shader).vertex(Varying.of(shader, Spv.INPUT)),
                        new Partner(shader).evaluation(),
                        new Partner(shader).fragment(List.of()));
            case TES ->
                List.of(
                        new Partner(shader).vertex(List.of()),
                        new Partner(shader).control(),
                        new Partner(shader).fragment(Varying.of(shader, Spv.OUTPUT)));
            case TASK -> List.of(new Partner(shader).mesh(), new Partner(shader).fragment(List.of()));
        };
    }

    /** The vertices of the patches that a tessellation shader reads. */
    static int patchVertices(Reflection shader) {
        int declared = Varying.inputVertices(shader);
        if (declared > 0 && declared < MAX_PATCH_VERTICES && shader.stage() == Stage.TCS) {
            return declared;
        }
        if (shader.mode(Spv.OUTPUT_VERTICES) > 0) {
            return shader.mode(Spv.OUTPUT_VERTICES);
        }
        if (declared > 0 && declared < MAX_PATCH_VERTICES) {
            return declared;
        }
        return shader.mode(Spv.TRIANGLES) != ABSENT ? 3 : 4;
    }

    private Written vertex(List<Varying> varyings) {
        int seed = loadBuiltIn(Spv.VERTEX_INDEX, out.uint());
        boolean hasPosition = false;
        for (Varying varying : varyings) {
            out.store(mirror.declare(varying, Spv.OUTPUT, 0), mirror.invent(varying.type(), seed));
            hasPosition |= varying.builtIn() == Spv.POSITION;
        }
        if (!hasPosition) {
            storeEverywhere(builtIn(Spv.OUTPUT, Spv.POSITION, vector(4)), vector(4), 4, toFloat(seed));
        }
        return finish(Stage.VS, Spv.MODEL_VERTEX);
    }

    private Written control() {
        int vertices = patchVertices(shader);
        out.mode(Spv.OUTPUT_VERTICES, vertices);
        completeTessellationModes();
        int invocation = loadBuiltIn(Spv.INVOCATION_ID, out.uint());
        int patch = loadBuiltIn(Spv.PRIMITIVE_ID, out.uint());
        int seed = out.value(Spv.OP_I_ADD, out.uint(), invocation, patch);
        for (Varying varying : Varying.of(shader, Spv.INPUT)) {
            int value = mirror.invent(varying.type(), varying.perPatch() ? patch : seed);
            out.store(perVertex(varying, Spv.OUTPUT, vertices, invocation), value);
        }
        storeLevels(Spv.TESS_LEVEL_OUTER, 4, patch);
        storeLevels(Spv.TESS_LEVEL_INNER, 2, patch);
        return finish(Stage.TCS, Spv.MODEL_TESSELLATION_CONTROL);
    }

    private Written evaluation() {
        completeTessellationModes();
        int sum = out.value(Spv.OP_COMPOSITE_EXTRACT, out.float32(), loadBuiltIn(Spv.TESS_COORD, vector(3)), 0);
        int vertex = loadBuiltIn(Spv.PRIMITIVE_ID, out.uint());
        for (Varying varying : Varying.of(shader, Spv.OUTPUT)) {
            sum = absorb(varying, perVertex(varying, Spv.INPUT, MAX_PATCH_VERTICES, vertex), sum);
        }
        storeEverywhere(builtIn(Spv.OUTPUT, Spv.POSITION, vector(4)), vector(4), 4, sum);
        return finish(Stage.TES, Spv.MODEL_TESSELLATION_EVALUATION);
    }

    private Written fragment(List<Varying> varyings) {
        out.mode(Spv.ORIGIN_UPPER_LEFT);
        int sum = out.value(Spv.OP_COMPOSITE_EXTRACT, out.float32(), loadBuiltIn(Spv.FRAG_COORD, vector(4)), 0);
        for (Varying varying : varyings) {
            // The rasterizer reads the built-ins.
            if (varying.builtIn() != ABSENT) {
                continue;
            }
            int input = mirror.declare(varying, Spv.INPUT, 0);
            if (shader.isDecorated(varying.variable(), Spv.FLAT) || mirror.mustBeFlat(varying.type())) {
                out.decorate(input, WHOLE, Spv.FLAT);
            }
            if (shader.isDecorated(varying.variable(), Spv.PER_PRIMITIVE)
                    || shader.decoration(varying.type(), 0, Spv.PER_PRIMITIVE) != ABSENT) {
                out.capability(Spv.CAN_MESH_SHADING);
                out.decorate(input, WHOLE, Spv.PER_PRIMITIVE);
            }
            sum = absorb(varying, input, sum);
        }
        int colour = out.variable(Spv.OUTPUT, vector(4));
        out.decorate(colour, WHOLE, Spv.LOCATION, 0);
        storeEverywhere(colour, vector(4), 4, sum);
        return finish(Stage.FS, Spv.MODEL_FRAGMENT);
    }

    /** A task shader's payload goes through memory, so its partner need not read it. */
    private Written mesh() {
        out.capability(Spv.CAN_MESH_SHADING);
        out.mode(Spv.LOCAL_SIZE, 1, 1, 1);
        out.mode(Spv.OUTPUT_VERTICES, 3);
        out.mode(Spv.OUTPUT_PRIMITIVES, 1);
        out.mode(Spv.OUTPUT_TRIANGLES);
        return finish(Stage.MESH, Spv.MODEL_MESH);
    }

    /** Either tessellation stage may declare these; GLSL has them in the second, HLSL mostly in the first. */
    private void completeTessellationModes() {
        out.capability(Spv.CAN_TESSELLATION);
        supplyUnlessDeclared(Spv.TRIANGLES, Spv.QUADS, Spv.ISOLINES);
        supplyUnlessDeclared(Spv.SPACING_EQUAL, Spv.SPACING_FRACTIONAL_EVEN, Spv.SPACING_FRACTIONAL_ODD);
        supplyUnlessDeclared(Spv.VERTEX_ORDER_CCW, Spv.VERTEX_ORDER_CW);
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
        int pointer = out.type(Spv.OP_TYPE_POINTER, storageClass, mirror.copy(varying.type()));
        return out.value(Spv.OP_ACCESS_CHAIN, pointer, mirror.declare(varying, storageClass, vertices), vertex);
    }

    private int absorb(Varying varying, int pointer, int sum) {
        return mirror.absorb(varying.type(), out.value(Spv.OP_LOAD, mirror.copy(varying.type()), pointer), sum);
    }

    private void storeLevels(int builtIn, int count, int seed) {
        int type = out.array(out.float32(), count);
        int levels = builtIn(Spv.OUTPUT, builtIn, type);
        out.decorate(levels, WHOLE, Spv.PATCH);
        storeEverywhere(levels, type, count, toFloat(seed));
    }

    private void storeEverywhere(int variable, int type, int count, int value) {
        int[] values = new int[count];
        Arrays.fill(values, value);
        out.store(variable, out.value(Spv.OP_COMPOSITE_CONSTRUCT, type, values));
    }

    private int builtIn(int storageClass, int builtIn, int type) {
        int variable = out.variable(storageClass, type);
        out.decorate(variable, WHOLE, Spv.BUILT_IN, builtIn);
        return variable;
    }

    private int loadBuiltIn(int builtIn, int type) {
        return out.value(Spv.OP_LOAD, type, builtIn(Spv.INPUT, builtIn, type));
    }

    private int toFloat(int value) {
        return out.value(Spv.OP_CONVERT_U_TO_F, out.float32(), value);
    }

    private int vector(int components) {
        return out.type(Spv.OP_TYPE_VECTOR, out.float32(), components);
    }

    private Written finish(Stage stage, int executionModel) {
        return new Written(stage, out.finish(executionModel));
    }
}
