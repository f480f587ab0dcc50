package shaderstat.harness.vulkan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.stats.InputException;
import shaderstat.stats.chip.Chips;

/**
 * Which driver to load, for which chip, with which options.
 *
 * @param gpu a chip's name in lower case, or {@link #HOST}
 * @param icd the driver's manifest, or null for the installed driver
 * @param variables the user's own, inherited or given
 */
public record DriverSettings(
        String gpu, @Nullable Path icd, @Nullable Path shim, Map<String, String> variables) {
    static final String HOST = "host";
    static final List<String> ICD_VARIABLES = List.of("VK_DRIVER_FILES", "VK_ICD_FILENAMES");

    static final String FORCE_FAMILY = "RADV_FORCE_FAMILY";

    /**
     * A child inherits only variables that start with one of these, in any case (drirc options are lower case). All
     * that it gets is in the cache key, so no variable that we have not heard of can make a result stale.
     */
    private static final List<String> INHERITED = List.of(
            "ACO_",
            "AGX_",
            "AMD_",
            "AMDGPU_",
            "AMDVLK_",
            "ANV_",
            "ASAHI_",
            "ASAN_",
            "BIFROST_",
            "DRI_PRIME",
            "DRIRC_",
            "FD_",
            "FORCE_VK_",
            "HK_",
            "INTEL_",
            "IR3_",
            "LD_LIBRARY_PATH",
            "LD_PRELOAD",
            "MESA_",
            "NAK_",
            "NIR_",
            "NOUVEAU_",
            "NVK_",
            "PAN_",
            "PANVK_",
            "RADV_",
            "TU_",
            "V3D_",
            "V3DV_",
            "VK_",
            "__GL_",
            "__NV_",
            "__VK_");

    static DriverSettings of(String gpu, DriverChoice choice) {
        Map<String, String> variables = inherited(System.getenv());
        variables.putAll(choice.variables());
        return new DriverSettings(gpu.toLowerCase(Locale.ROOT), choice.icd(), choice.shim(), variables);
    }

    /** The variables of this process that reach the driver. */
    static Map<String, String> inherited(Map<String, String> environment) {
        Map<String, String> kept = new TreeMap<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            String name = variable.getKey().toUpperCase(Locale.ROOT);
            for (String prefix : INHERITED) {
                if (name.startsWith(prefix) && !name.equals(FORCE_FAMILY)) {
                    kept.put(variable.getKey(), variable.getValue());
                }
            }
        }
        return kept;
    }

    boolean isHost() {
        return gpu.equals(HOST);
    }

    /** The names to try the chip under, in order. */
    List<String> chipNames() {
        return Chips.names(gpu);
    }

    /** A driver that does not know how to fake a chip opens the machine's own, or a default one, without a word. */
    boolean accepts(String deviceName) {
        if (isHost()) {
            return !variables.containsKey(FORCE_FAMILY);
        }
        List<String> words = List.of(deviceName.toLowerCase(Locale.ROOT).split("[^a-z0-9_]+", -1));
        return chipNames().stream().anyMatch(words::contains);
    }

    /** The whole environment of a child that is to be this one of the {@link #chipNames}. */
    Map<String, String> environment(String chipName) {
        Map<String, String> environment = new TreeMap<>();
        environment.put("HOME", System.getenv().getOrDefault("HOME", "/"));
        if (!isHost()) {
            environment.put(shim == null ? FORCE_FAMILY : "AMDGPU_GPU_ID", chipName.toUpperCase(Locale.ROOT));
            // Overlays and device choosers have no business in a compile; the second is for old loaders.
            environment.put("VK_LOADER_LAYERS_DISABLE", "~implicit~");
            environment.put("NODEVICE_SELECT", "1");
        }
        environment.putAll(variables);
        // Statistics must come from this compiler, and a corpus must not flood the user's cache.
        environment.put("MESA_SHADER_CACHE_DISABLE", "true");
        if (shim != null) {
            environment.merge("LD_PRELOAD", existing(shim, "--drm-shim"), (old, added) -> added + ":" + old);
        }
        String manifests = manifests();
        if (!manifests.isEmpty()) {
            for (String variable : ICD_VARIABLES) {
                environment.put(variable, manifests);
            }
        }
        return environment;
    }

    /** A list with colons between; empty to leave the choice to the loader. */
    private String manifests() {
        if (icd != null) {
            String path = existing(icd, "--icd");
            IcdManifests.library(icd);
            return path;
        }
        for (String variable : ICD_VARIABLES) {
            if (variables.containsKey(variable)) {
                return variables.get(variable);
            }
        }
        return isHost() || shim != null ? "" : IcdManifests.installedRadv();
    }

    private static String existing(Path file, String option) {
        if (!Files.isRegularFile(file)) {
            throw new InputException(option + " " + file + ": no such file");
        }
        return file.toAbsolutePath().toString();
    }
}
