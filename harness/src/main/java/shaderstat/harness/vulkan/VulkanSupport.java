package shaderstat.harness.vulkan;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import shaderstat.harness.driver.DriverBackend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverLaunch;
import shaderstat.harness.driver.DriverRuntime;
import shaderstat.harness.driver.DriverSearch;
import shaderstat.harness.driver.DriverSettings;
import shaderstat.harness.driver.DriverVariables;
import shaderstat.harness.driver.IcdManifests;
import shaderstat.stats.InputException;
import shaderstat.stats.chip.Chip;

/** Says which chips a Mesa can be, and what to install for the rest. */
public final class VulkanSupport {
    private static final String PACKAGES =
            "Install mesa-vulkan-drivers and mesa-drm-shim, of Mesa 26 or later (Debian and Ubuntu; the loader is libvulkan1), or give --mesa a root from scripts/mesa-root.";
    private static final String BUILD = "Give --mesa a build of Mesa with this driver and -Dtools=drm-shim.";

    private VulkanSupport() {}

    /** Those of these chips that really open, in a process of their own. It takes about a second. */
    public static List<String> working(List<String> gpus, DriverChoice choice) {
        // A mistyped folder is an error, not a Mesa in which nothing works.
        gpus.forEach(gpu -> DriverSettings.of(gpu, choice));
        return gpus.stream().parallel().filter(gpu -> opens(gpu, choice)).toList();
    }

    /** What is missing for this chip, as far as the files tell. */
    public static Optional<String> lack(DriverSettings settings) {
        Chip chip = settings.chip();
        if (chip == null) {
            return Optional.empty();
        }
        if (!chip.hasVulkan()) {
            return Optional.of("Mesa has only an OpenGL driver for it");
        }
        DriverSearch search = new DriverSearch(settings);
        List<DriverLaunch> launches = search.launches();
        boolean leftToLoader = !chip.isListed() && settings.choice().shim() != null;
        if (search.vulkanDriver().isEmpty()
                && (launches.isEmpty() || launches.get(0).namesNoVulkanDriver())
                && !leftToLoader) {
            return Optional.of(settings.mesa().describe() + " has no "
                    + chip.vendor().driver() + " (" + chip.vendor().library() + ")");
        }
        return launches.isEmpty()
                ? Optional.of("there is no " + chip.vendor().shim() + " beside "
                        + chip.vendor().driver())
                : Optional.empty();
    }

    /** What to do about a chip that does not open. */
    public static String remedy(DriverSettings settings) {
        Chip chip = settings.chip();
        Path icd = settings.choice().icd();
        if (chip != null && !chip.hasVulkan()) {
            return "Use --backend opengl.";
        }
        if (icd != null) {
            return "Check that the Vulkan loader is installed, and that " + IcdManifests.library(icd)
                    + " loads; --env LD_LIBRARY_PATH=DIR names its libraries. Its shim comes from a build with -Dtools=drm-shim.";
        }
        if (settings.choice().variables().keySet().stream().anyMatch(DriverVariables.MANIFESTS::contains)) {
            return "VK_DRIVER_FILES or VK_ICD_FILENAMES chose the driver; unset it, or give --mesa.";
        }
        if (chip != null && chip.shimId().isEmpty()) {
            return "Mesa's shim does not have this chip, so it needs RADV's null device, which ended with Mesa 25.";
        }
        return chip == null || chip.vendor().tried() ? PACKAGES : BUILD;
    }

    private static boolean opens(String gpu, DriverChoice choice) {
        try {
            DriverBackend.open(new VulkanApi(), List.of(gpu), List.of(choice), DriverRuntime.single())
                    .close();
            return true;
        } catch (InputException doesNotOpen) {
            return false;
        }
    }
}
