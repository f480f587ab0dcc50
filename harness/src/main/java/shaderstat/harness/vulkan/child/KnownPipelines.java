package shaderstat.harness.vulkan.child;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.KHRPipelineBinary;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkPipelineBinaryKeyKHR;
import org.lwjgl.vulkan.VkPipelineCreateInfoKHR;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.vulkan.device.VulkanDevice;

/**
 * Results by the driver's own key for a pipeline, which covers all the state that can change its code and no other.
 * Games record the same shaders under many depth, stencil and raster states.
 */
final class KnownPipelines {
    /** Pipelines come largest first, so those with the same shaders come close together. */
    private static final int MOST = 1024;

    private final Map<List<Object>, List<DriverExecutable>> results = new LinkedHashMap<>();

    /** What was made of an equal pipeline, or else of this one. */
    List<DriverExecutable> get(VulkanDevice device, long createInfo, Supplier<List<DriverExecutable>> compile) {
        String key = keyOf(device, createInfo);
        if (key.isEmpty()) {
            return compile.get();
        }
        List<DriverExecutable> result = results.computeIfAbsent(List.of(device, key), absent -> compile.get());
        if (results.size() > MOST) {
            results.remove(results.keySet().iterator().next());
        }
        return result;
    }

    /** Empty if the driver gives none. */
    private static String keyOf(VulkanDevice device, long createInfo) {
        if (!device.has("pipelineBinaries")) {
            return "";
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var pipeline = VkPipelineCreateInfoKHR.calloc(stack).sType$Default();
            MemoryUtil.memPutAddress(pipeline.address() + VkPipelineCreateInfoKHR.PNEXT, createInfo);
            var key = VkPipelineBinaryKeyKHR.calloc(stack).sType$Default();
            if (KHRPipelineBinary.vkGetPipelineKeyKHR(device.handle(), pipeline, key) != VK10.VK_SUCCESS) {
                return "";
            }
            byte[] bytes = new byte[key.keySize()];
            key.key().get(0, bytes);
            return new String(bytes, StandardCharsets.ISO_8859_1);
        }
    }
}
