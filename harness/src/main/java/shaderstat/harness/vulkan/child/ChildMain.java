package shaderstat.harness.vulkan.child;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VKCapabilitiesDevice;
import org.lwjgl.vulkan.VKCapabilitiesInstance;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import shaderstat.corpus.process.ChildLoop;
import shaderstat.harness.driver.DeviceReport;
import shaderstat.harness.vulkan.device.Application;
import shaderstat.harness.vulkan.device.DeviceProperties;
import shaderstat.harness.vulkan.device.VulkanDevice;
import shaderstat.harness.vulkan.device.VulkanException;
import shaderstat.harness.vulkan.device.VulkanGpu;
import shaderstat.harness.vulkan.recipe.Recipe;

/** Loads the driver, says what it found, and then answers recipes from standard input until that ends. */
public final class ChildMain {
    /** The trait of a device that compiles a fragment shader alone. */
    public static final String PIPELINE_LIBRARIES = "VK_EXT_graphics_pipeline_library";

    /** The trait of a driver whose statistics do not identify its code, which is every one but RADV. */
    public static final String NO_CODE_HASH = "no code hash";

    private static final int MAX_OPEN_DEVICES = 16;

    /** By application, least recently used first. */
    private final Map<List<Object>, KnownPipelines> devices = new LinkedHashMap<>(16, 0.75f, true);

    private ChildMain() {}

    public static void main(String[] args) throws IOException {
        ChildMain child = new ChildMain();
        ChildLoop.serve(args, new VulkanProtocol(), child::introduce, child::answer);
        // Closing makes RADV save its internal shaders, which spares every later child a quarter of a second.
        for (KnownPipelines device : child.devices.values()) {
            device.close();
        }
        Runtime.getRuntime().halt(0);
    }

    /** Loads a child's largest classes, and no native code, so that an archive of this process's classes holds them. */
    public static void loadClasses() {
        var unused = List.of(
                VK.class,
                VK10.class,
                VK11.class,
                VKCapabilitiesInstance.class,
                VKCapabilitiesDevice.class,
                VkAllocationCallbacks.class,
                VkPhysicalDeviceLimits.class,
                VkGraphicsPipelineCreateInfo.class,
                VulkanDevice.class,
                PipelineBuild.class,
                Executables.class);
    }

    private Reply introduce() {
        try {
            // Its instance is never destroyed, which keeps the driver that was reported loaded.
            VulkanGpu gpu = VulkanGpu.find(Application.DEFAULT, ChildMain::reportsStatistics);
            DeviceProperties about = gpu.properties();
            List<String> traits = new ArrayList<>();
            if (gpu.extensions().contains(PIPELINE_LIBRARIES)) {
                traits.add(PIPELINE_LIBRARIES);
            }
            if (!about.driver().startsWith("radv")) {
                traits.add(NO_CODE_HASH);
            }
            return new Reply.Ready(new DeviceReport(
                    about.name(), about.driver(), about.pciId(), traits, DeviceReport.loadedLibraries()));
        } catch (VulkanException | IOException e) {
            return new Reply.Refused(String.valueOf(e.getMessage()));
        }
    }

    private Reply answer(Recipe recipe) {
        try {
            return PipelineBuild.compile(deviceFor(recipe.application()), recipe);
        } catch (VulkanException e) {
            return new Reply.Refused(String.valueOf(e.getMessage()));
        }
    }

    private KnownPipelines deviceFor(Application app) {
        List<Object> key = List.of(
                app.name(),
                app.version(),
                app.engine(),
                app.engineVersion(),
                app.apiVersion(),
                app.features(),
                app.declined());
        KnownPipelines device = devices.get(key);
        if (device == null) {
            device = new KnownPipelines(VulkanDevice.open(app, ChildMain::reportsStatistics));
            devices.put(key, device);
            if (devices.size() > MAX_OPEN_DEVICES) {
                Iterator<KnownPipelines> oldest = devices.values().iterator();
                oldest.next().close();
                oldest.remove();
            }
        }
        return device;
    }

    private static boolean reportsStatistics(DeviceProperties properties, Set<String> extensions) {
        return extensions.contains("VK_KHR_pipeline_executable_properties");
    }
}
