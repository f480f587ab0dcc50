package shaderstat.harness.verify;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkAllocateCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkAllocateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkAllocateMemory;
import static org.lwjgl.vulkan.VK10.vkBeginCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkBindBufferMemory;
import static org.lwjgl.vulkan.VK10.vkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;
import static org.lwjgl.vulkan.VK10.vkCreateBuffer;
import static org.lwjgl.vulkan.VK10.vkCreateCommandPool;
import static org.lwjgl.vulkan.VK10.vkCreateComputePipelines;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineLayout;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;
import static org.lwjgl.vulkan.VK10.vkEndCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK10.vkMapMemory;
import static org.lwjgl.vulkan.VK10.vkQueueSubmit;
import static org.lwjgl.vulkan.VK10.vkQueueWaitIdle;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceProperties2;
import static shaderstat.harness.vulkan.device.VulkanException.check;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceSubgroupProperties;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;
import shaderstat.corpus.job.StageInput;
import shaderstat.harness.vulkan.device.Application;
import shaderstat.harness.vulkan.device.VulkanDevice;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;

/** Runs one workgroup of a compute shader on Mesa's software driver, whose memory is all visible to the host. */
final class Lavapipe implements AutoCloseable {
    static final int PUSH_CONSTANT_BYTES = 128;

    private final VulkanDevice opened = VulkanDevice.open(
            Application.DEFAULT, (properties, extensions) -> properties.name().startsWith("llvmpipe"));
    private final VkDevice device = opened.handle();
    private final Deque<Runnable> cleanup = new ArrayDeque<>();

    private interface Destroyer {
        void destroy(VkDevice device, long handle, VkAllocationCallbacks allocator);
    }

    private record Buffer(long handle, ByteBuffer contents) {}

    int subgroupSize() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var subgroups = VkPhysicalDeviceSubgroupProperties.calloc(stack).sType$Default();
            vkGetPhysicalDeviceProperties2(
                    device.getPhysicalDevice(),
                    VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(subgroups));
            return subgroups.subgroupSize();
        }
    }

    /** Changes the words of the buffers, which are all of set 0, in place. */
    void dispatch(StageInput shader, Map<Resource, int[]> words, int[] pushConstants) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            List<Resource> resources = List.copyOf(words.keySet());
            List<Buffer> buffers = resources.stream()
                    .map(resource -> buffer(stack, words.get(resource)))
                    .toList();
            long setLayout = setLayout(stack, resources);
            var push = VkPushConstantRange.calloc(1, stack)
                    .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT)
                    .size(PUSH_CONSTANT_BYTES);
            var layoutInfo = VkPipelineLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pSetLayouts(stack.longs(setLayout))
                    .pPushConstantRanges(push);
            long layout = create(
                    stack, out -> vkCreatePipelineLayout(device, layoutInfo, null, out), VK10::vkDestroyPipelineLayout);

            VkCommandBuffer commands = beginCommands(stack);
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline(stack, shader, layout));
            LongBuffer set = descriptorSet(stack, setLayout, resources, buffers);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, set, null);
            vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, pushConstants);
            vkCmdDispatch(commands, 1, 1, 1);
            finish(stack, commands);
            for (int i = 0; i < resources.size(); i++) {
                buffers.get(i).contents().asIntBuffer().get(words.get(resources.get(i)));
            }
        } finally {
            while (!cleanup.isEmpty()) {
                cleanup.pop().run();
            }
        }
    }

    private long create(MemoryStack stack, ToIntFunction<LongBuffer> call, Destroyer destroyer) {
        LongBuffer out = stack.mallocLong(1);
        check(call.applyAsInt(out), "creating an object");
        long handle = out.get(0);
        cleanup.push(() -> destroyer.destroy(device, handle, null));
        return handle;
    }

    private Buffer buffer(MemoryStack stack, int[] words) {
        int bytes = Integer.BYTES * words.length;
        var memoryInfo = VkMemoryAllocateInfo.calloc(stack).sType$Default().allocationSize(bytes);
        long memory = create(stack, out -> vkAllocateMemory(device, memoryInfo, null, out), VK10::vkFreeMemory);
        var info = VkBufferCreateInfo.calloc(stack)
                .sType$Default()
                .size(bytes)
                .usage(VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        long buffer = create(stack, out -> vkCreateBuffer(device, info, null, out), VK10::vkDestroyBuffer);
        check(vkBindBufferMemory(device, buffer, memory, 0), "vkBindBufferMemory");
        PointerBuffer mapped = stack.mallocPointer(1);
        check(vkMapMemory(device, memory, 0, bytes, 0, mapped), "vkMapMemory");
        ByteBuffer contents = mapped.getByteBuffer(0, bytes);
        contents.asIntBuffer().put(words);
        return new Buffer(buffer, contents);
    }

    private static int type(Resource resource) {
        return resource.space() == Space.UNIFORM
                ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }

    private long setLayout(MemoryStack stack, List<Resource> resources) {
        var bindings = VkDescriptorSetLayoutBinding.calloc(resources.size(), stack);
        for (int i = 0; i < resources.size(); i++) {
            bindings.get(i)
                    .binding(resources.get(i).binding())
                    .descriptorType(type(resources.get(i)))
                    .descriptorCount(1)
                    .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT);
        }
        var info = VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(bindings);
        return create(
                stack, out -> vkCreateDescriptorSetLayout(device, info, null, out), VK10::vkDestroyDescriptorSetLayout);
    }

    private LongBuffer descriptorSet(MemoryStack stack, long layout, List<Resource> resources, List<Buffer> buffers) {
        var sizes = VkDescriptorPoolSize.calloc(resources.size(), stack);
        for (int i = 0; i < resources.size(); i++) {
            sizes.get(i).type(type(resources.get(i))).descriptorCount(1);
        }
        var poolInfo = VkDescriptorPoolCreateInfo.calloc(stack)
                .sType$Default()
                .maxSets(1)
                .pPoolSizes(sizes);
        long pool = create(
                stack, out -> vkCreateDescriptorPool(device, poolInfo, null, out), VK10::vkDestroyDescriptorPool);
        LongBuffer set = stack.mallocLong(1);
        var info = VkDescriptorSetAllocateInfo.calloc(stack)
                .sType$Default()
                .descriptorPool(pool)
                .pSetLayouts(stack.longs(layout));
        check(vkAllocateDescriptorSets(device, info, set), "vkAllocateDescriptorSets");
        var writes = VkWriteDescriptorSet.calloc(resources.size(), stack);
        for (int i = 0; i < resources.size(); i++) {
            var buffer = VkDescriptorBufferInfo.calloc(1, stack)
                    .buffer(buffers.get(i).handle())
                    .range(VK_WHOLE_SIZE);
            writes.get(i)
                    .sType$Default()
                    .dstSet(set.get(0))
                    .dstBinding(resources.get(i).binding())
                    .descriptorType(type(resources.get(i)))
                    .descriptorCount(1)
                    .pBufferInfo(buffer);
        }
        vkUpdateDescriptorSets(device, writes, null);
        return set;
    }

    private long pipeline(MemoryStack stack, StageInput shader, long layout) {
        int[] words = shader.module().words();
        ByteBuffer code = MemoryUtil.memAlloc(Integer.BYTES * words.length);
        cleanup.push(() -> MemoryUtil.memFree(code));
        code.asIntBuffer().put(words);
        var moduleInfo = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
        long module =
                create(stack, out -> vkCreateShaderModule(device, moduleInfo, null, out), VK10::vkDestroyShaderModule);
        var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
        info.stage()
                .sType$Default()
                .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                .module(module)
                .pName(stack.UTF8(shader.entryPoint()))
                .pSpecializationInfo(specialization(stack, shader.specialization()));
        return create(
                stack,
                out -> vkCreateComputePipelines(device, VK_NULL_HANDLE, info, null, out),
                VK10::vkDestroyPipeline);
    }

    private static VkSpecializationInfo specialization(MemoryStack stack, Map<Integer, Long> constants) {
        var entries = VkSpecializationMapEntry.calloc(constants.size(), stack);
        ByteBuffer data = stack.calloc(Integer.BYTES * constants.size());
        constants.forEach((id, bits) -> {
            entries.get().constantID(id).offset(data.position()).size(Integer.BYTES);
            data.putInt(bits.intValue());
        });
        return VkSpecializationInfo.calloc(stack).pMapEntries(entries.flip()).pData(data.flip());
    }

    private VkCommandBuffer beginCommands(MemoryStack stack) {
        var poolInfo = VkCommandPoolCreateInfo.calloc(stack).sType$Default();
        long pool = create(stack, out -> vkCreateCommandPool(device, poolInfo, null, out), VK10::vkDestroyCommandPool);
        PointerBuffer handle = stack.mallocPointer(1);
        var info = VkCommandBufferAllocateInfo.calloc(stack)
                .sType$Default()
                .commandPool(pool)
                .commandBufferCount(1);
        check(vkAllocateCommandBuffers(device, info, handle), "vkAllocateCommandBuffers");
        VkCommandBuffer commands = new VkCommandBuffer(handle.get(0), device);
        check(
                vkBeginCommandBuffer(
                        commands, VkCommandBufferBeginInfo.calloc(stack).sType$Default()),
                "vkBeginCommandBuffer");
        return commands;
    }

    private void finish(MemoryStack stack, VkCommandBuffer commands) {
        check(vkEndCommandBuffer(commands), "vkEndCommandBuffer");
        PointerBuffer handle = stack.mallocPointer(1);
        vkGetDeviceQueue(device, 0, 0, handle);
        VkQueue queue = new VkQueue(handle.get(0), device);
        var submit = VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(commands));
        check(vkQueueSubmit(queue, submit, VK_NULL_HANDLE), "vkQueueSubmit");
        check(vkQueueWaitIdle(queue), "vkQueueWaitIdle");
    }

    @Override
    public void close() {
        opened.close();
    }
}
