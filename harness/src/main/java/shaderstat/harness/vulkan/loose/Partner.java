package shaderstat.harness.vulkan.loose;

import static shaderstat.harness.vulkan.loose.Reflection.ABSENT;
import static shaderstat.harness.vulkan.loose.Reflection.WHOLE;

import java.util.Arrays;
import java.util.List;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.BuiltIn;
import shaderstat.ir.spirv.Decoration;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.Spv;
import shaderstat.ir.spirv.StorageClass;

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
            case VS, MESH -> List.of(new Partner(shader).fragment(Varying.of(shader, StorageClass.OUTPUT)));
            case FS -> List.of(new Partner(shader).vertex(Varying.of(shader, StorageClass.INPUT)));
            case GS ->
                List.of(
                        new Partner(shader).vertex(Varying.of(shader, StorageClass.INPUT)),
                        new Partner(shader).fragment(Varying.of(shader, StorageClass.OUTPUT)));
            case TCS ->
                List.of(
                        new Partner(shader).vertex(Varying.of(shader, StorageClass.INPUT)),
                        new Partner(shader).evaluation(),
                        new Partner(shader).fragment(List.of()));
            case TES ->
                List.of(
                        new Partner(shader).vertex(List.of()),
                        new Partner(shader).control(),
                        new Partner(shader).fragment(Varying.of(shader, StorageClass.OUTPUT)));
            case TASK -> List.of(new Partner(shader).mesh(), new Partner(shader).fragment(List.of()));
        };
    }

    /** The vertices of the patches that a tessellation shader reads. */
    static int patchVertices(Reflection shader) {
        int declared = Varying.inputVertices(shader);
        if (declared > 0 && declared < MAX_PATCH_VERTICES && shader.stage() == Stage.TCS) {
            return declared;
        }
        if (shader.mode(ExecutionMode.OUTPUT_VERTICES) > 0) {
            return shader.mode(ExecutionMode.OUTPUT_VERTICES);
        }
        if (declared > 0 && declared < MAX_PATCH_VERTICES) {
            return declared;
        }
        return shader.mode(ExecutionMode.TRIANGLES) != ABSENT ? 3 : 4;
    }

    private Written vertex(List<Varying> varyings) {
        int seed = loadBuiltIn(BuiltIn.VERTEX_INDEX, out.uint());
        boolean hasPosition = false;
        for (Varying varying : varyings) {
            out.store(mirror.declare(varying, StorageClass.OUTPUT, 0), mirror.invent(varying.type(), seed));
            hasPosition |= varying.builtIn() == BuiltIn.POSITION;
        }
        if (!hasPosition) {
            storeEverywhere(builtIn(StorageClass.OUTPUT, BuiltIn.POSITION, vector(4)), vector(4), 4, toFloat(seed));
        }
        return finish(Stage.VS);
    }

    private Written control() {
        int vertices = patchVertices(shader);
        out.mode(ExecutionMode.OUTPUT_VERTICES, vertices);
        completeTessellationModes();
        int invocation = loadBuiltIn(BuiltIn.INVOCATION_ID, out.uint());
        int patch = loadBuiltIn(BuiltIn.PRIMITIVE_ID, out.uint());
        int seed = out.value(Spv.I_ADD, out.uint(), invocation, patch);
        for (Varying varying : Varying.of(shader, StorageClass.INPUT)) {
            int value = mirror.invent(varying.type(), varying.perPatch() ? patch : seed);
            out.store(perVertex(varying, StorageClass.OUTPUT, vertices, invocation), value);
        }
        storeLevels(BuiltIn.TESS_LEVEL_OUTER, 4, patch);
        storeLevels(BuiltIn.TESS_LEVEL_INNER, 2, patch);
        return finish(Stage.TCS);
    }

    private Written evaluation() {
        completeTessellationModes();
        int sum = out.value(Spv.COMPOSITE_EXTRACT, out.float32(), loadBuiltIn(BuiltIn.TESS_COORD, vector(3)), 0);
        int vertex = loadBuiltIn(BuiltIn.PRIMITIVE_ID, out.uint());
        for (Varying varying : Varying.of(shader, StorageClass.OUTPUT)) {
            sum = absorb(varying, perVertex(varying, StorageClass.INPUT, MAX_PATCH_VERTICES, vertex), sum);
        }
        storeEverywhere(builtIn(StorageClass.OUTPUT, BuiltIn.POSITION, vector(4)), vector(4), 4, sum);
        return finish(Stage.TES);
    }

    private Written fragment(List<Varying> varyings) {
        out.mode(ExecutionMode.ORIGIN_UPPER_LEFT);
        int sum = out.value(Spv.COMPOSITE_EXTRACT, out.float32(), loadBuiltIn(BuiltIn.FRAG_COORD, vector(4)), 0);
        for (Varying varying : varyings) {
            // The rasterizer reads the built-ins.
            if (varying.builtIn() != ABSENT) {
                continue;
            }
            int input = mirror.declare(varying, StorageClass.INPUT, 0);
            if (shader.isDecorated(varying.variable(), Decoration.FLAT) || mirror.mustBeFlat(varying.type())) {
                out.decorate(input, WHOLE, Decoration.FLAT);
            }
            if (shader.isDecorated(varying.variable(), Decoration.PER_PRIMITIVE_EXT)
                    || shader.decoration(varying.type(), 0, Decoration.PER_PRIMITIVE_EXT) != ABSENT) {
                out.capability(Capability.MESH_SHADING);
                out.decorate(input, WHOLE, Decoration.PER_PRIMITIVE_EXT);
            }
            sum = absorb(varying, input, sum);
        }
        int colour = out.variable(StorageClass.OUTPUT, vector(4));
        out.decorate(colour, WHOLE, Decoration.LOCATION, 0);
        storeEverywhere(colour, vector(4), 4, sum);
        return finish(Stage.FS);
    }

    /** A task shader's payload goes through memory, so its partner need not read it. */
    private Written mesh() {
        out.capability(Capability.MESH_SHADING);
        out.mode(ExecutionMode.LOCAL_SIZE, 1, 1, 1);
        out.mode(ExecutionMode.OUTPUT_VERTICES, 3);
        out.mode(ExecutionMode.OUTPUT_PRIMITIVES, 1);
        out.mode(ExecutionMode.OUTPUT_TRIANGLES);
        return finish(Stage.MESH);
    }

    /** Either tessellation stage may declare these; GLSL has them in the second, HLSL mostly in the first. */
    private void completeTessellationModes() {
        out.capability(Capability.TESSELLATION);
        supplyUnlessDeclared(ExecutionMode.TRIANGLES, ExecutionMode.QUADS, ExecutionMode.ISOLINES);
        supplyUnlessDeclared(
                ExecutionMode.SPACING_EQUAL,
                ExecutionMode.SPACING_FRACTIONAL_EVEN,
                ExecutionMode.SPACING_FRACTIONAL_ODD);
        supplyUnlessDeclared(ExecutionMode.VERTEX_ORDER_CCW, ExecutionMode.VERTEX_ORDER_CW);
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
        int pointer = out.type(Spv.TYPE_POINTER, storageClass, mirror.copy(varying.type()));
        return out.value(Spv.ACCESS_CHAIN, pointer, mirror.declare(varying, storageClass, vertices), vertex);
    }

    private int absorb(Varying varying, int pointer, int sum) {
        return mirror.absorb(varying.type(), out.value(Spv.LOAD, mirror.copy(varying.type()), pointer), sum);
    }

    private void storeLevels(int builtIn, int count, int seed) {
        int type = out.array(out.float32(), count);
        int levels = builtIn(StorageClass.OUTPUT, builtIn, type);
        out.decorate(levels, WHOLE, Decoration.PATCH);
        storeEverywhere(levels, type, count, toFloat(seed));
    }

    private void storeEverywhere(int variable, int type, int count, int value) {
        int[] values = new int[count];
        Arrays.fill(values, value);
        out.store(variable, out.value(Spv.COMPOSITE_CONSTRUCT, type, values));
    }

    private int builtIn(int storageClass, int builtIn, int type) {
        int variable = out.variable(storageClass, type);
        out.decorate(variable, WHOLE, Decoration.BUILT_IN, builtIn);
        return variable;
    }

    private int loadBuiltIn(int builtIn, int type) {
        return out.value(Spv.LOAD, type, builtIn(StorageClass.INPUT, builtIn, type));
    }

    private int toFloat(int value) {
        return out.value(Spv.CONVERT_U_TO_F, out.float32(), value);
    }

    private int vector(int components) {
        return out.type(Spv.TYPE_VECTOR, out.float32(), components);
    }

    private Written finish(Stage stage) {
        return new Written(stage, out.finish(stage.executionModel()));
    }
}
