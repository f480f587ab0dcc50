package shaderstat.harness.driver;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Which of this process's variables reach a driver. */
public final class DriverVariables {
    /** The Vulkan loader's two names for its list of manifests. */
    public static final List<String> MANIFESTS = List.of("VK_DRIVER_FILES", "VK_ICD_FILENAMES");

    static final String NULL_DEVICE = "RADV_FORCE_FAMILY";

    /**
     * A child inherits only variables that start with one of these, in any case (drirc options are lower case). All
     * that it gets is in the cache key, so no variable that we have not heard of can make a result stale.
     */
    private static final List<String> INHERITED = List.of(
            "ACO_",
            "AGX_",
            "AMDGPU_",
            "AMDVLK_",
            "AMD_",
            "ANV_",
            "ASAHI_",
            "ASAN_",
            "BIFROST_",
            "DRIRC_",
            "DRI_PRIME",
            "EGL_",
            "ETNA_",
            "FD_",
            "FORCE_VK_",
            "GALLIUM_",
            "HK_",
            "INTEL_",
            "IR3_",
            "LD_LIBRARY_PATH",
            "LD_PRELOAD",
            "LIBGL_",
            "LIMA_",
            "MESA_",
            "NAK_",
            "NIR_",
            "NOUVEAU_",
            "NV50_",
            "NVK_",
            "PANVK_",
            "PAN_",
            "R600_",
            "RADEONSI_",
            "RADEON_",
            "RADV_",
            "ST_",
            "TU_",
            "V3DV_",
            "V3D_",
            "VK_",
            "ZINK_",
            "__EGL_",
            "__GL_",
            "__NV_",
            "__VK_");

    private DriverVariables() {}

    static Map<String, String> inherited(Map<String, String> environment) {
        Map<String, String> kept = new TreeMap<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            String name = variable.getKey().toUpperCase(Locale.ROOT);
            for (String prefix : INHERITED) {
                if (name.startsWith(prefix) && !name.equals(NULL_DEVICE)) {
                    kept.put(variable.getKey(), variable.getValue());
                }
            }
        }
        return kept;
    }
}
