package shaderstat.harness.opengl;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.harness.driver.DriverLaunch;
import shaderstat.harness.driver.DriverSettings;
import shaderstat.harness.driver.MesaBuild;

/** The variables that make a Mesa load its OpenGL driver, compile at link time, and say what it made. */
final class GlVariables {
    /** A driver that works on a thread of its own says nothing. */
    private static final Map<String, String> REQUIRED = Map.of("GALLIUM_THREAD", "0", "mesa_glthread", "false");

    /** Captured shaders come from applications that need these workarounds, and the capture does not say so. */
    private static final List<String> LENIENCIES = List.of(
            "allow_glsl_120_subset_in_110",
            "allow_glsl_builtin_variable_redeclaration",
            "allow_glsl_compat_shaders",
            "allow_glsl_extension_directive_midshader");

    /** The flags with which drivers compile a shader before its first draw, and report on it. Each reads its own. */
    private static final Map<String, String> STATISTICS = Map.of(
            "ETNA_MESA_DEBUG", "shaderdb",
            "FD_MESA_DEBUG", "shaderdb",
            "LIMA_DEBUG", "precompile",
            "PAN_MESA_DEBUG", "precompile",
            "V3D_DEBUG", "precompile",
            "ZINK_DEBUG", "shaderdb");

    /** The flags with which they print their code. The last two are for the Vulkan drivers under zink. */
    private static final Map<String, String> LISTINGS = Map.of(
            "AGX_MESA_DEBUG", "shaders",
            "AMD_DEBUG", "vs,tcs,tes,gs,ps,cs,nir,asm",
            "BIFROST_MESA_DEBUG", "shaders",
            "INTEL_DEBUG", "vs,tcs,tes,gs,fs,cs",
            "IR3_SHADER_DEBUG", "disasm",
            "NV50_PROG_DEBUG", "1",
            "V3D_DEBUG", "qpu",
            "NAK_DEBUG", "print",
            "RADV_DEBUG", "shaders");

    /** Keeps freed memory at hand, in huge pages. The GLSL linker gains nothing from a larger thread cache. */
    private static final String ALLOCATOR = "glibc.malloc.hugetlb=1:glibc.malloc.trim_threshold=67108864"
            + ":glibc.malloc.top_pad=4194304:glibc.malloc.mmap_threshold=8388608";

    private static final String EGL_MANIFEST = "50_mesa.json";

    private GlVariables() {}

    static DriverLaunch addTo(DriverLaunch launch, DriverSettings settings, boolean withListings) {
        Map<String, String> environment = new HashMap<>(launch.environment());
        environment.putAll(REQUIRED);
        environment.putIfAbsent("GLIBC_TUNABLES", ALLOCATOR);
        LENIENCIES.forEach(option -> environment.putIfAbsent(option, "true"));
        addFlags(STATISTICS, environment);
        if (withListings) {
            addFlags(LISTINGS, environment);
            environment.put("radeonsi_debug_disassembly", "true");
        }
        MesaBuild mesa = settings.mesa();
        // Another vendor's EGL would answer first, and only the machine's own GPU may be theirs.
        if (settings.chip() != null || mesa.folder() != null) {
            eglManifest(mesa)
                    .ifPresent(file -> environment.putIfAbsent("__EGL_VENDOR_LIBRARY_FILENAMES", file.toString()));
        }
        if (mesa.folder() != null) {
            // Until 24.2 a driver was a library apart, looked for under the prefix that Mesa was built for.
            List<String> folders = mesa.libraries().stream()
                    .map(folder -> folder.resolve("dri") + ":" + folder)
                    .toList();
            environment.putIfAbsent("LIBGL_DRIVERS_PATH", String.join(":", folders));
        }
        return new DriverLaunch(environment, launch.runner(), launch.vulkanDrivers());
    }

    /** Before the user's, so that theirs may turn one off. */
    private static void addFlags(Map<String, String> flags, Map<String, String> environment) {
        flags.forEach((variable, ours) -> environment.merge(variable, ours, (theirs, unused) -> ours + "," + theirs));
    }

    /** A meson build has it beside the library. */
    private static Optional<Path> eglManifest(MesaBuild mesa) {
        Path data = mesa.data() == null ? Path.of("/usr/share") : mesa.data();
        return mesa.find(EGL_MANIFEST)
                .or(() -> Optional.of(data.resolve("glvnd/egl_vendor.d").resolve(EGL_MANIFEST)))
                .filter(Files::isRegularFile);
    }
}
