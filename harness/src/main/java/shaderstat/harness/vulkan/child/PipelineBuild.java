package shaderstat.harness.vulkan.child;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memGetLong;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.KHRCreateRenderpass2;
import org.lwjgl.vulkan.KHRPipelineExecutableProperties;
import org.lwjgl.vulkan.KHRRayTracingPipeline;
import org.lwjgl.vulkan.KHRSamplerYcbcrConversion;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VK14;
import org.lwjgl.vulkan.VkBaseInStructure;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.vulkan.device.DeviceProperties;
import shaderstat.harness.vulkan.device.VulkanDevice;
import shaderstat.harness.vulkan.device.VulkanException;
import shaderstat.harness.vulkan.recipe.ObjectKind;
import shaderstat.harness.vulkan.recipe.Recipe;

/** Follows one recipe on a device, and destroys what it made. */
final class PipelineBuild implements AutoCloseable {
    private record Made(ObjectKind kind, long handle) {}

    private final VulkanDevice owner;
    private final VkDevice device;
    private final List<ByteBuffer> memory = new ArrayList<>();
    private final List<Made> objects = new ArrayList<>();

    private long compileNanos;

    private PipelineBuild(VulkanDevice owner) {
        this.owner = owner;
        device = owner.handle();
    }

    static Reply compile(KnownPipelines known, Recipe recipe) {
        VulkanDevice device = known.device();
        for (Recipe.Need need : recipe.needs()) {
            if (!isMet(need, device)) {
                return new Reply.Unsupported(
                        need.what() + ": the device lacks " + String.join(" and ", need.alternatives()));
            }
        }
        try (PipelineBuild build = new PipelineBuild(device)) {
            return build.follow(recipe, known);
        }
    }

    private static boolean isMet(Recipe.Need need, VulkanDevice device) {
        for (String alternative : need.alternatives()) {
            if (device.has(alternative)) {
                return true;
            }
        }
        return false;
    }

    private Reply follow(Recipe recipe, KnownPipelines known) {
        Recipe.Step last = recipe.steps().get(recipe.steps().size() - 1);
        for (Recipe.Step step : recipe.steps().subList(0, recipe.steps().size() - 1)) {
            long info = load(step);
            if (step.kind() == ObjectKind.PIPELINE_LAYOUT) {
                Optional<String> excess = pastLimits(VkPipelineLayoutCreateInfo.create(info), owner.properties());
                if (excess.isPresent()) {
                    return new Reply.Unsupported(excess.get());
                }
            }
            make(step.kind(), info, NULL);
        }
        long info = load(last);
        LongFunction<List<DriverExecutable>> compile = cache -> {
            long pipeline = make(last.kind(), info, cache);
            return Executables.of(device, pipeline, recipe.listings(), compileNanos);
        };
        // One that links libraries has had its compiling done by now.
        boolean worthKeeping = recipe.listings() != Recipe.Listings.TEXT
                && compileNanos == 0
                && last.kind() != ObjectKind.RAYTRACING_PIPELINE;
        return new Reply.Compiled(
                worthKeeping
                        ? known.get(recipe, info, cache -> isIn(cache, last.kind(), info), compile)
                        : compile.apply(NULL));
    }

    /** Whether the driver can make the pipeline from this cache with no compiling. */
    private boolean isIn(long cache, ObjectKind kind, long info) {
        for (var next = VkBaseInStructure.create(info); next != null; next = next.pNext()) {
            if (next.sType() == VK14.VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO) {
                // It would override the flags that ask the question.
                return false;
            }
        }
        // A compute pipeline has its flags in the same place.
        long at = info + VkGraphicsPipelineCreateInfo.FLAGS;
        int flags = MemoryUtil.memGetInt(at);
        int withoutListings =
                flags & ~KHRPipelineExecutableProperties.VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
        MemoryUtil.memPutInt(at, withoutListings | VK13.VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT);
        long pipeline = create(kind, info, cache);
        MemoryUtil.memPutInt(at, flags);
        VK10.vkDestroyPipeline(device, pipeline, null);
        return pipeline != NULL;
    }

    private long make(ObjectKind kind, long info, long cache) {
        long start = System.nanoTime();
        long handle = create(kind, info, cache);
        compileNanos += kind.isPipeline() ? System.nanoTime() - start : 0;
        objects.add(new Made(kind, handle));
        return handle;
    }

    /** Copies a step's structures to native memory and fills in their addresses and handles. */
    private long load(Recipe.Step step) {
        ByteBuffer copy = MemoryUtil.memAlloc(step.memory().length).put(0, step.memory());
        memory.add(copy);
        long base = MemoryUtil.memAddress(copy);
        for (int at : step.pointers()) {
            memPutLong(base + at, base + memGetLong(base + at));
        }
        for (int at : step.handles()) {
            memPutLong(base + at, objects.get((int) memGetLong(base + at)).handle());
        }
        return base;
    }

    private static Optional<String> pastLimits(VkPipelineLayoutCreateInfo layout, DeviceProperties limits) {
        if (layout.setLayoutCount() > limits.maxDescriptorSets()) {
            return Optional.of(
                    layout.setLayoutCount() + " descriptor sets: the device takes " + limits.maxDescriptorSets());
        }
        VkPushConstantRange.Buffer ranges = layout.pPushConstantRanges();
        for (int i = 0; ranges != null && i < ranges.capacity(); i++) {
            long end = (long) ranges.get(i).offset() + ranges.get(i).size();
            if (end > limits.maxPushConstants()) {
                return Optional.of(end + " bytes of push constants: the device takes " + limits.maxPushConstants());
            }
        }
        return Optional.empty();
    }

    private long create(ObjectKind kind, long info, long cache) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long out = stack.ncalloc(Long.BYTES, 1, Long.BYTES);
            int result =
                    switch (kind) {
                        case MODULE -> VK10.nvkCreateShaderModule(device, info, NULL, out);
                        case YCBCR_CONVERSION ->
                            KHRSamplerYcbcrConversion.nvkCreateSamplerYcbcrConversionKHR(device, info, NULL, out);
                        case SAMPLER -> VK10.nvkCreateSampler(device, info, NULL, out);
                        case SET_LAYOUT -> VK10.nvkCreateDescriptorSetLayout(device, info, NULL, out);
                        case PIPELINE_LAYOUT -> VK10.nvkCreatePipelineLayout(device, info, NULL, out);
                        case RENDER_PASS -> VK10.nvkCreateRenderPass(device, info, NULL, out);
                        case RENDER_PASS_2 -> KHRCreateRenderpass2.nvkCreateRenderPass2KHR(device, info, NULL, out);
                        case GRAPHICS_PIPELINE -> VK10.nvkCreateGraphicsPipelines(device, cache, 1, info, NULL, out);
                        case COMPUTE_PIPELINE -> VK10.nvkCreateComputePipelines(device, cache, 1, info, NULL, out);
                        case RAYTRACING_PIPELINE ->
                            KHRRayTracingPipeline.nvkCreateRayTracingPipelinesKHR(
                                    device, NULL, NULL, 1, info, NULL, out);
                    };
            if (result != VK10.VK_SUCCESS && result != VK13.VK_PIPELINE_COMPILE_REQUIRED) {
                throw VulkanException.of(result, "creating a " + kind.label());
            }
            return memGetLong(out);
        }
    }

    @Override
    public void close() {
        for (int i = objects.size() - 1; i >= 0; i--) {
            long handle = objects.get(i).handle();
            switch (objects.get(i).kind()) {
                case MODULE -> VK10.vkDestroyShaderModule(device, handle, null);
                case YCBCR_CONVERSION ->
                    KHRSamplerYcbcrConversion.vkDestroySamplerYcbcrConversionKHR(device, handle, null);
                case SAMPLER -> VK10.vkDestroySampler(device, handle, null);
                case SET_LAYOUT -> VK10.vkDestroyDescriptorSetLayout(device, handle, null);
                case PIPELINE_LAYOUT -> VK10.vkDestroyPipelineLayout(device, handle, null);
                case RENDER_PASS, RENDER_PASS_2 -> VK10.vkDestroyRenderPass(device, handle, null);
                case GRAPHICS_PIPELINE, COMPUTE_PIPELINE, RAYTRACING_PIPELINE ->
                    VK10.vkDestroyPipeline(device, handle, null);
            }
        }
        for (ByteBuffer block : memory) {
            MemoryUtil.memFree(block);
        }
    }
}
