package shaderstat.harness.vulkan.device;

import static shaderstat.harness.vulkan.device.VulkanException.check;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;

/**
 * A physical device, in an instance of its own. Finding one is far cheaper than opening it.
 *
 * @param extensions those that it offers and that may be enabled
 */
public record VulkanGpu(VkPhysicalDevice handle, DeviceProperties properties, Set<String> extensions) {
    /** Extensions with one of these in their name need a window system or video queues. */
    private static final List<String> UNRELATED =
            List.of("swapchain", "present", "display", "hdr_metadata", "full_screen", "_video_");

    /** These conflict with their successors, or are debugging aids that change what the compiler does. */
    private static final Set<String> HARMFUL = Set.of(
            "VK_AMD_negative_viewport_height",
            "VK_AMD_shader_info",
            "VK_EXT_buffer_device_address",
            "VK_EXT_device_fault",
            "VK_KHR_device_fault",
            "VK_KHR_shader_abort",
            "VK_NV_ray_tracing");

    /**
     * The first device that suits, judged by its properties and its extensions.
     *
     * @throws VulkanException if there is no loader, no driver or no such device
     */
    public static VulkanGpu find(Application application, BiPredicate<DeviceProperties, Set<String>> suits) {
        VkInstance instance = createInstance(application);
        try {
            List<String> others = new ArrayList<>();
            for (VkPhysicalDevice handle : physicalDevices(instance)) {
                VulkanGpu gpu = new VulkanGpu(handle, DeviceProperties.of(handle), usableExtensions(handle));
                if (suits.test(gpu.properties(), gpu.extensions())) {
                    return gpu;
                }
                others.add(gpu.properties().name());
            }
            throw new VulkanException("no suitable device among " + others);
        } catch (VulkanException e) {
            VK10.vkDestroyInstance(instance, null);
            throw e;
        }
    }

    private static VkInstance createInstance(Application application) {
        try {
            VK.getFunctionProvider();
        } catch (LinkageError e) {
            throw new VulkanException("the Vulkan loader cannot be loaded: " + e.getMessage());
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkApplicationInfo info = VkApplicationInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationName(stack.UTF8(application.name()))
                    .applicationVersion(application.version())
                    .pEngineName(stack.UTF8(application.engine()))
                    .engineVersion(application.engineVersion())
                    .apiVersion(application.apiVersion());
            VkInstanceCreateInfo create = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationInfo(info)
                    .ppEnabledExtensionNames(stack.pointers(stack.UTF8("VK_KHR_get_physical_device_properties2")));
            PointerBuffer handle = stack.mallocPointer(1);
            check(VK10.vkCreateInstance(create, null, handle), "vkCreateInstance");
            return new VkInstance(handle.get(0), create);
        }
    }

    private static List<VkPhysicalDevice> physicalDevices(VkInstance instance) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer count = stack.callocInt(1);
            check(VK10.vkEnumeratePhysicalDevices(instance, count, null), "vkEnumeratePhysicalDevices");
            PointerBuffer handles = stack.mallocPointer(count.get(0));
            check(VK10.vkEnumeratePhysicalDevices(instance, count, handles), "vkEnumeratePhysicalDevices");
            List<VkPhysicalDevice> devices = new ArrayList<>();
            for (int i = 0; i < count.get(0); i++) {
                devices.add(new VkPhysicalDevice(handles.get(i), instance));
            }
            return devices;
        }
    }

    private static Set<String> usableExtensions(VkPhysicalDevice gpu) {
        int[] count = {0};
        String call = "vkEnumerateDeviceExtensionProperties";
        check(VK10.vkEnumerateDeviceExtensionProperties(gpu, (CharSequence) null, count, null), call);
        Set<String> names = new HashSet<>();
        // Too large for LWJGL's stack.
        try (VkExtensionProperties.Buffer all = VkExtensionProperties.calloc(count[0])) {
            check(VK10.vkEnumerateDeviceExtensionProperties(gpu, (CharSequence) null, count, all), call);
            for (int i = 0; i < count[0]; i++) {
                String name = all.get(i).extensionNameString();
                if (isWanted(name)) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    private static boolean isWanted(String extension) {
        for (String part : UNRELATED) {
            if (extension.contains(part)) {
                return false;
            }
        }
        return !HARMFUL.contains(extension);
    }
}
