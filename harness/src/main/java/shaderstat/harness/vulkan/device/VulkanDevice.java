package shaderstat.harness.vulkan.device;

import static shaderstat.harness.vulkan.device.VulkanException.check;

import java.util.HashSet;
import java.util.Set;
import java.util.function.BiPredicate;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkFormatProperties;
import org.lwjgl.vulkan.VkPhysicalDevice;

/** An instance and a device with one queue, of family 0, and all that the device offers to a shader switched on. */
public final class VulkanDevice implements AutoCloseable {
    /** With a {@code VkFormat} after it, the question for {@link #has} whether the device has any use for a format. */
    public static final String FORMAT = "format.";

    private final VkDevice device;
    private final DeviceProperties properties;
    private final Set<String> abilities = new HashSet<>();

    private VulkanDevice(VkDevice device, DeviceProperties properties, FeatureChain enabled) {
        this.device = device;
        this.properties = properties;
        abilities.addAll(properties.abilities());
        abilities.addAll(enabled.features());
        abilities.addAll(enabled.extensions());
    }

    /** Opens the device that {@link VulkanGpu#find} finds. */
    public static VulkanDevice open(Application application, BiPredicate<DeviceProperties, Set<String>> suits) {
        VulkanGpu gpu = VulkanGpu.find(application, suits);
        try {
            return create(gpu.handle(), gpu.properties(), gpu.extensions(), application);
        } catch (VulkanException e) {
            VK10.vkDestroyInstance(gpu.handle().getInstance(), null);
            throw e;
        }
    }

    public VkDevice handle() {
        return device;
    }

    public DeviceProperties properties() {
        return properties;
    }

    /** Answers for an enabled extension or feature, one of {@link DeviceProperties#abilities}, a {@link #FORMAT} or one of {@link MatrixShapes}. */
    public boolean has(String ability) {
        if (MatrixShapes.isName(ability)) {
            // RADV compiles every size.
            return properties.driver().startsWith("radv")
                    || has("cooperativeMatrixFlexibleDimensions")
                    || (has("cooperativeMatrix")
                            && MatrixShapes.of(device.getPhysicalDevice()).contains(ability));
        }
        if (!ability.startsWith(FORMAT)) {
            return abilities.contains(ability);
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkFormatProperties uses = VkFormatProperties.calloc(stack);
            int format = Integer.parseInt(ability.substring(FORMAT.length()));
            VK10.vkGetPhysicalDeviceFormatProperties(device.getPhysicalDevice(), format, uses);
            return (uses.linearTilingFeatures() | uses.optimalTilingFeatures() | uses.bufferFeatures()) != 0;
        }
    }

    @Override
    public void close() {
        VK10.vkDestroyDevice(device, null);
        VK10.vkDestroyInstance(device.getPhysicalDevice().getInstance(), null);
    }

    private static VulkanDevice create(
            VkPhysicalDevice gpu, DeviceProperties properties, Set<String> offered, Application application) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            FeatureChain enabled = FeatureChain.choose(gpu, offered, application, stack);
            PointerBuffer names = stack.mallocPointer(enabled.extensions().size());
            for (String name : enabled.extensions()) {
                names.put(stack.UTF8(name));
            }
            VkDeviceQueueCreateInfo.Buffer queue = VkDeviceQueueCreateInfo.calloc(1, stack);
            queue.get(0).sType$Default().pQueuePriorities(stack.floats(1));
            VkDeviceCreateInfo create = VkDeviceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pNext(enabled.address())
                    .pQueueCreateInfos(queue)
                    .ppEnabledExtensionNames(names.flip());
            PointerBuffer handle = stack.mallocPointer(1);
            check(VK10.vkCreateDevice(gpu, create, null, handle), "vkCreateDevice");
            return new VulkanDevice(
                    new VkDevice(handle.get(0), gpu, create, application.apiVersion()), properties, enabled);
        }
    }
}
