package shaderstat.ir.spirv;

import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.lwjgl.util.spvc.Spv;
import shaderstat.ir.Op;

/** The names of SPIR-V's opcodes, and the shapes of those that become opaque intrinsics. */
final class OpcodeTable {
    /**
     * @param operands {@code =} for a result type and id, then {@code i} for an id, {@code l} for a literal, {@code _} for a word to skip, {@code m}
     *     for a memory access mask with its parameters, and {@code p} or {@code c} for the location of a ray payload or
     *     of callable data. Operands past those listed are ids.
     * @param names a regular expression for the opcodes' names
     */
    record Shape(Op op, String operands, String names) {}

    /** The first that matches counts. */
    private static final List<Shape> SHAPES = List.of(
            new Shape(Op.OPAQUE_PURE, "=iil", "(S|U|SU)Dot"),
            new Shape(Op.OPAQUE_PURE, "=iiil", "(S|U|SU)DotAccSat"),
            new Shape(Op.OPAQUE_PURE, "=", "FDot[24]MixAcc.*|ConvertUToAccelerationStructureKHR|TensorQuerySizeARM"),
            new Shape(Op.OPAQUE_PURE, "=", "Image(SampleWeighted|BoxFilter|BlockMatch.*)QCOM|Fragment(Mask)?FetchAMD"),
            new Shape(Op.OPAQUE_PURE, "=", "(RayQuery|HitObject)(Get(?!Attributes)|Is).*|FetchMicroTriangle.*"),
            new Shape(Op.OPAQUE_PURE, "=", "(Create)?Tensor(Layout|View).*NV"),
            new Shape(Op.OPAQUE_READ, "=", "Group(All|Any|Broadcast|NonUniform(Rotate|QuadAll|QuadAny|Partition).*)"),
            new Shape(Op.OPAQUE_READ, "=il", "Group[IFUS](Add|Min|Max)(NonUniformAMD)?"),
            new Shape(Op.OPAQUE_READ, "=il", "Group([IF]Mul|Bitwise.*|Logical.*)KHR"),
            new Shape(Op.OPAQUE_READ, "=", "(Color|Depth|Stencil)AttachmentReadEXT"),
            new Shape(Op.OPAQUE_READ, "=", "CooperativeMatrix(Convert|MulAdd|Transpose)NV"),
            new Shape(Op.OPAQUE_READ, "=iil", "TensorReadARM"),
            new Shape(Op.OPAQUE_READ, "=iim", "CooperativeVectorLoadNV"),
            new Shape(Op.OPAQUE_READ, "=iiil", "CooperativeMatrixMulAddKHR"),
            new Shape(Op.OPAQUE_READ, "=iiim", "CooperativeMatrixLoad(KHR|NV)"),
            new Shape(Op.OPAQUE_READ, "=iiiml", "CooperativeMatrixLoadTensorNV"),
            new Shape(Op.OPAQUE_READ, "=iiiil", "ImageSampleFootprintNV"),
            new Shape(Op.OPAQUE_READ, "=iiiiiiiiiil", "CooperativeVectorMatrixMulNV"),
            new Shape(Op.OPAQUE_READ, "=iiiiiiiiiiiiil", "CooperativeVectorMatrixMulAddNV"),
            new Shape(Op.OPAQUE, "=", "RayQueryProceedKHR|ReadClockKHR|ReportIntersectionKHR"),
            new Shape(Op.OPAQUE, "_", "AbortKHR"),
            new Shape(Op.OPAQUE, "ic", "ExecuteCallableNV"),
            new Shape(Op.OPAQUE, "iiil", "TensorWriteARM"),
            new Shape(Op.OPAQUE, "iiim", "CooperativeVectorStoreNV"),
            new Shape(Op.OPAQUE, "iiiim", "CooperativeMatrixStore(KHR|NV)"),
            new Shape(Op.OPAQUE, "iiiml", "CooperativeMatrixStoreTensorNV"),
            new Shape(Op.OPAQUE, "iiiiiiiiiip", "TraceNV"),
            new Shape(Op.OPAQUE, "iiiiiiiiiiip", "TraceMotionNV"),
            new Shape(Op.OPAQUE, "", "(RayQuery|HitObject|ReorderThread|TraceRay|TerminateRay|IgnoreIntersection).*"),
            new Shape(Op.OPAQUE, "", "ExecuteCallableKHR|CooperativeVector.*AccumulateNV"),
            new Shape(Op.OPAQUE, "", "EmitMeshTasksEXT|SetMeshOutputsEXT|WritePackedPrimitiveIndices4x8NV"),
            new Shape(Op.OPAQUE, "", "(Begin|End)InvocationInterlockEXT"));

    private static final Map<Integer, String> NAMES = names();
    private static final Map<Integer, Optional<Shape>> MATCHED = new ConcurrentHashMap<>();

    private OpcodeTable() {}

    /** Empty for an opcode that is never opaque. */
    static Optional<Shape> shape(int opcode) {
        return MATCHED.computeIfAbsent(opcode, key -> SHAPES.stream()
                .filter(shape -> name(key).matches("Op(" + shape.names() + ")"))
                .findFirst());
    }

    static String name(int opcode) {
        String name = NAMES.get(opcode);
        return name == null ? "opcode " + opcode : name;
    }

    private static Map<Integer, String> names() {
        BinaryOperator<String> preferred = BinaryOperator.minBy(
                Comparator.comparingInt(OpcodeTable::standing).thenComparingInt(name -> -name.length()));
        Map<Integer, String> names = new HashMap<>();
        try {
            for (Field field : Spv.class.getDeclaredFields()) {
                if (field.getName().startsWith("SpvOp")) {
                    names.merge(field.getInt(null), field.getName().substring("Spv".length()), preferred);
                }
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("the constants of Spv are not public", e);
        }
        return names;
    }

    /** Of an opcode's names, the core specification's comes before Khronos's, and that before a vendor's. */
    private static int standing(String name) {
        boolean core = Character.isLowerCase(name.charAt(name.length() - 1));
        return core ? 0 : name.endsWith("KHR") ? 1 : name.endsWith("EXT") ? 2 : 3;
    }
}
