package shaderstat.harness.vulkan.child;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkPipelineCacheCreateInfo;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.vulkan.device.VulkanDevice;
import shaderstat.harness.vulkan.device.VulkanException;
import shaderstat.harness.vulkan.recipe.ObjectKind;
import shaderstat.harness.vulkan.recipe.Recipe;

/**
 * Finds equal pipelines on a driver that will not tell its key. Each result keeps a pipeline cache that holds its own
 * shaders and no others, so a pipeline that the driver can make from that cache alone has the same code.
 */
final class PipelineCaches {
    private static final int MOST = 64;

    private record Kept(List<ByteBuffer> modules, long cache, List<DriverExecutable> result) {}

    private final VulkanDevice device;

    /** The latest first. */
    private final Deque<Kept> kept = new ArrayDeque<>();

    PipelineCaches(VulkanDevice device) {
        this.device = device;
    }

    /**
     * @param isIn whether the pipeline can be made from a cache, with no compiling
     * @param compileInto compiles it into a cache
     */
    List<DriverExecutable> get(Recipe recipe, LongPredicate isIn, LongFunction<List<DriverExecutable>> compileInto) {
        List<ByteBuffer> modules = recipe.steps().stream()
                .filter(step -> step.kind() == ObjectKind.MODULE)
                .map(step -> ByteBuffer.wrap(step.memory()))
                .toList();
        for (Kept earlier : kept) {
            if (earlier.modules().equals(modules) && isIn.test(earlier.cache())) {
                return earlier.result();
            }
        }
        long cache = createCache();
        try {
            kept.addFirst(new Kept(modules, cache, compileInto.apply(cache)));
        } catch (VulkanException e) {
            VK10.vkDestroyPipelineCache(device.handle(), cache, null);
            throw e;
        }
        if (kept.size() > MOST) {
            VK10.vkDestroyPipelineCache(device.handle(), kept.removeLast().cache(), null);
        }
        return kept.getFirst().result();
    }

    void clear() {
        kept.forEach(each -> VK10.vkDestroyPipelineCache(device.handle(), each.cache(), null));
        kept.clear();
    }

    private long createCache() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            LongBuffer cache = stack.mallocLong(1);
            var info = VkPipelineCacheCreateInfo.calloc(stack).sType$Default();
            VulkanException.check(
                    VK10.vkCreatePipelineCache(device.handle(), info, null, cache), "vkCreatePipelineCache");
            return cache.get(0);
        }
    }
}
