package shaderstat.harness.vulkan.child;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.KHRPipelineBinary;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineBinaryKeyKHR;
import org.lwjgl.vulkan.VkPipelineCreateInfoKHR;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.vulkan.device.VulkanDevice;
import shaderstat.harness.vulkan.recipe.Recipe;

/**
 * One device's results by the driver's own key for a pipeline, which covers all the state that can change its code and no other.
 * Games record the same shaders under many depth, stencil and raster states.
 */
final class KnownPipelines implements AutoCloseable {
    /** Pipelines come largest first, so those with the same shaders come close together. */
    private static final int MOST = 1024;

    private final VulkanDevice device;
    private final Map<String, List<DriverExecutable>> results = new LinkedHashMap<>();
    private final PipelineCaches caches;

    KnownPipelines(VulkanDevice device) {
        this.device = device;
        caches = new PipelineCaches(device);
    }

    VulkanDevice device() {
        return device;
    }

    /** What was made of an equal pipeline, or else of this one. The last two are as for {@link PipelineCaches#get}. */
    List<DriverExecutable> get(
            Recipe recipe, long createInfo, LongPredicate isIn, LongFunction<List<DriverExecutable>> compileInto) {
        String key = device.has("pipelineBinaries") ? keyOf(createInfo) : "";
        if (key.isEmpty()) {
            // A driver keeps a cache of its own, which it passes by when listings are wanted.
            boolean canAsk = recipe.listings() == Recipe.Listings.HASH && device.has("pipelineCreationCacheControl");
            return canAsk ? caches.get(recipe, isIn, compileInto) : compileInto.apply(MemoryUtil.NULL);
        }
        List<DriverExecutable> result =
                results.computeIfAbsent(key + sampling(createInfo), absent -> compileInto.apply(MemoryUtil.NULL));
        if (results.size() > MOST) {
            results.remove(results.keySet().iterator().next());
        }
        return result;
    }

    /** Closes the device too. */
    @Override
    public void close() {
        caches.clear();
        device.close();
    }

    /** Honeykrisp 26.2 leaves sample shading out of its key, though the code depends on it. */
    private static String sampling(long createInfo) {
        var pipeline = VkGraphicsPipelineCreateInfo.create(createInfo);
        var state = pipeline.sType() == VK10.VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO
                ? pipeline.pMultisampleState()
                : null;
        return state == null
                ? ""
                : List.of(state.rasterizationSamples(), state.sampleShadingEnable(), state.minSampleShading())
                        .toString();
    }

    /** Empty if the driver gives none. */
    private String keyOf(long createInfo) {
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
