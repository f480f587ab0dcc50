package shaderstat.corpus.shaderc;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.ir.Stage;
import shaderstat.stats.Resources;

/**
 * Writes an HLSL ray-tracing shader as a compute shader, since glslang has no such stages in HLSL. Static variables and
 * empty functions stand in for what only those stages have, and {@link RayModule} finds them again by their names.
 * Payloads are copied in and out whole, as DXC has it.
 */
final class RaySource {
    static final String ENTRY_POINT = "ray_main";

    // The stand-ins. A variable's name goes on with the number of its storage class or built-in.
    static final String TRACE = "ray_trace";
    static final String CALL = "ray_call";
    static final String STORAGE = "ray_storage_";
    static final String BUILT_IN = "ray_builtin_";

    /** The type that stands for the scene, which a source therefore cannot use for itself. */
    static final String SCENE_TYPE = "Texture2DMSArray";

    private record SystemValue(String function, String type, int builtIn) {}

    private static final List<SystemValue> SYSTEM_VALUES = List.of(
            new SystemValue("DispatchRaysIndex", "uint3", SpvBuiltInLaunchIdKHR),
            new SystemValue("DispatchRaysDimensions", "uint3", SpvBuiltInLaunchSizeKHR),
            new SystemValue("WorldRayOrigin", "float3", SpvBuiltInWorldRayOriginKHR),
            new SystemValue("WorldRayDirection", "float3", SpvBuiltInWorldRayDirectionKHR),
            new SystemValue("ObjectRayOrigin", "float3", SpvBuiltInObjectRayOriginKHR),
            new SystemValue("ObjectRayDirection", "float3", SpvBuiltInObjectRayDirectionKHR),
            new SystemValue("RayTMin", "float", SpvBuiltInRayTminKHR),
            new SystemValue("RayTCurrent", "float", SpvBuiltInRayTmaxKHR),
            new SystemValue("RayFlags", "uint", SpvBuiltInIncomingRayFlagsKHR),
            new SystemValue("InstanceIndex", "uint", SpvBuiltInInstanceId),
            new SystemValue("InstanceID", "uint", SpvBuiltInInstanceCustomIndexKHR),
            new SystemValue("GeometryIndex", "uint", SpvBuiltInRayGeometryIndexKHR),
            new SystemValue("PrimitiveIndex", "uint", SpvBuiltInPrimitiveId),
            new SystemValue("HitKind", "uint", SpvBuiltInHitKindKHR),
            new SystemValue("ObjectToWorld4x3", "float4x3", SpvBuiltInObjectToWorldKHR),
            new SystemValue("WorldToObject4x3", "float4x3", SpvBuiltInWorldToObjectKHR));

    /** The storage class of each parameter of an entry point. */
    private static final Map<Stage, List<Integer>> PARAMETERS = Map.of(
            Stage.RGEN, List.of(),
            Stage.RCHIT, List.of(SpvStorageClassIncomingRayPayloadKHR, SpvStorageClassHitAttributeKHR),
            Stage.RAHIT, List.of(SpvStorageClassIncomingRayPayloadKHR, SpvStorageClassHitAttributeKHR),
            Stage.RMISS, List.of(SpvStorageClassIncomingRayPayloadKHR),
            Stage.RCALL, List.of(SpvStorageClassIncomingCallableDataKHR));

    private static final Pattern PAYLOAD_ARGUMENT =
            Pattern.compile("\\b(?:TraceRay|CallShader)\\s*\\([^;]*,\\s*(\\w+)\\s*\\)\\s*;");
    private static final Pattern STRUCT = Pattern.compile("\\bstruct\\s+(\\w+)\\s*\\{[^{}]*}\\s*;");
    private static final Pattern PARAMETER_TYPE = Pattern.compile("(\\w+)\\s+\\w+\\s*(?::\\s*\\w+\\s*)?(?:,|$)");

    /** They follow the definition of each payload's type, which stands for {@code %1$s}. */
    private static final String OVERLOADS = (" static %1$s " + STORAGE + SpvStorageClassRayPayloadKHR + "_%1$s, "
                    + STORAGE + SpvStorageClassCallableDataKHR + "_%1$s;"
                    + " void TraceRay(const RaytracingAccelerationStructure scene, uint flags, uint mask, uint offset,"
                    + " uint stride, uint miss, RayDesc ray, inout %1$s payload) { PAYLOAD = payload; "
                    + TRACE
                    + "(scene, flags, mask, offset, stride, miss, ray.Origin, ray.TMin, ray.Direction, ray.TMax);"
                    + " payload = PAYLOAD; }"
                    + " void CallShader(uint index, inout %1$s data) { DATA = data; " + CALL
                    + "(index); data = DATA; }")
            .replace("PAYLOAD", STORAGE + SpvStorageClassRayPayloadKHR + "_%1$s")
            .replace("DATA", STORAGE + SpvStorageClassCallableDataKHR + "_%1$s");

    private RaySource() {}

    static boolean takes(Stage stage) {
        return PARAMETERS.containsKey(stage);
    }

    /** Every line of the preprocessed code keeps its number. */
    static String asCompute(String code, Stage stage, String entryPoint) {
        StringBuilder text = new StringBuilder();
        for (SystemValue value : SYSTEM_VALUES) {
            text.append("static %1$s %3$s; %1$s %2$s() { return %3$s; } "
                    .formatted(value.type, value.function, BUILT_IN + value.builtIn));
        }
        text.append(Resources.text(RaySource.class, "ray-tracing.hlsl")
                .replaceAll("//.*", "")
                .replace('\n', ' '));
        return text + "\n#line 1\n" + withOverloads(code) + "\n" + wrapper(code, stage, entryPoint) + "\n";
    }

    private static String withOverloads(String code) {
        Set<String> types = new HashSet<>();
        for (Matcher call = PAYLOAD_ARGUMENT.matcher(code); call.find(); ) {
            Pattern.compile("\\b(\\w+)\\s+" + call.group(1) + "\\b")
                    .matcher(code)
                    .results()
                    .forEach(declaration -> types.add(declaration.group(1)));
        }
        return STRUCT.matcher(code)
                .replaceAll(
                        struct -> types.contains(struct.group(1)) ? "$0" + OVERLOADS.formatted(struct.group(1)) : "$0");
    }

    /** An entry point with other parameters than its stage's is left for glslang to refuse. */
    private static String wrapper(String code, Stage stage, String entryPoint) {
        Matcher signature = Pattern.compile("\\bvoid\\s+" + Pattern.quote(entryPoint) + "\\s*\\(([^()]*)\\)")
                .matcher(code);
        Matcher type = PARAMETER_TYPE.matcher(signature.find() ? signature.group(1) : "");
        StringBuilder variables = new StringBuilder();
        StringJoiner arguments = new StringJoiner(", ");
        for (int storage : PARAMETERS.getOrDefault(stage, List.of())) {
            if (type.find()) {
                variables.append("static " + type.group(1) + " " + STORAGE + storage + "; ");
                arguments.add(STORAGE + storage);
            }
        }
        return variables + "[numthreads(1, 1, 1)] void " + ENTRY_POINT + "() { " + entryPoint + "(" + arguments
                + "); }";
    }
}
