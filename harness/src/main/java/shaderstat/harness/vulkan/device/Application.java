package shaderstat.harness.vulkan.device;

import java.util.Set;

/**
 * Who opens a device. Drivers choose workarounds by these names and versions, so they are part of every result.
 *
 * @param features those that the application asked for, of the features that are off unless asked for
 * @param declined those to leave off, of the features that are otherwise on
 */
public record Application(
        String name,
        int version,
        String engine,
        int engineVersion,
        int apiVersion,
        Set<String> features,
        Set<String> declined) {
    private static final int VULKAN_1_3 = 1 << 22 | 3 << 12;

    /** For shaders with no recorded application: no robustness, but every stage and built-in that a device has. */
    public static final Application DEFAULT = new Application(
            "shaderstat",
            0,
            "shaderstat",
            0,
            VULKAN_1_3,
            Set.of(
                    "taskShader",
                    "meshShader",
                    "multiviewMeshShader",
                    "pipelineFragmentShadingRate",
                    "primitiveFragmentShadingRate"),
            // A fragment shader that is compiled alone would get code to smooth lines, in case it is used for them.
            Set.of("smoothLines"));
}
