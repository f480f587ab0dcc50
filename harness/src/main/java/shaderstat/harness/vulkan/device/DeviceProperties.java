package shaderstat.harness.vulkan.device;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRGetPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceDriverProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceSubgroupProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceSubgroupSizeControlProperties;

/**
 * What a physical device says of itself.
 *
 * @param name such as {@code Null hardware (RADV NAVI21)}
 * @param driver such as {@code radv Mesa 22.3.6}
 * @param pciId vendor and device, in hexadecimal
 * @param abilities API versions ({@code vulkan1.2}), subgroup operations ({@code subgroup.ballot}) and the subgroup
 *     sizes that a stage may require ({@code subgroup.32})
 */
public record DeviceProperties(
        String name, String driver, String pciId, int maxDescriptorSets, int maxPushConstants, Set<String> abilities) {
    /** In the order of {@code VkSubgroupFeatureFlagBits}. */
    private static final List<String> SUBGROUP_OPERATIONS =
            List.of("basic", "vote", "arithmetic", "ballot", "shuffle", "shuffle_relative", "clustered", "quad");

    static DeviceProperties of(VkPhysicalDevice gpu) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var driver = VkPhysicalDeviceDriverProperties.calloc(stack).sType$Default();
            var subgroups = VkPhysicalDeviceSubgroupProperties.calloc(stack).sType$Default();
            var sizes =
                    VkPhysicalDeviceSubgroupSizeControlProperties.calloc(stack).sType$Default();
            var all = VkPhysicalDeviceProperties2.calloc(stack).sType$Default();
            all.pNext(driver).pNext(subgroups).pNext(sizes);
            KHRGetPhysicalDeviceProperties2.vkGetPhysicalDeviceProperties2KHR(gpu, all);
            VkPhysicalDeviceProperties core = all.properties();

            Set<String> abilities = new HashSet<>();
            for (int minor = core.apiVersion() >>> 12 & 0x3ff; minor >= 0; minor--) {
                abilities.add("vulkan1." + minor);
            }
            for (int bit = 0; bit < SUBGROUP_OPERATIONS.size(); bit++) {
                if ((subgroups.supportedOperations() >>> bit & 1) != 0) {
                    abilities.add("subgroup." + SUBGROUP_OPERATIONS.get(bit));
                }
            }
            for (int size = sizes.minSubgroupSize(); size > 0 && size <= sizes.maxSubgroupSize(); size *= 2) {
                abilities.add("subgroup." + size);
            }
            return new DeviceProperties(
                    core.deviceNameString(),
                    driver.driverNameString() + " " + driver.driverInfoString(),
                    Integer.toHexString(core.vendorID()) + ":" + Integer.toHexString(core.deviceID()),
                    core.limits().maxBoundDescriptorSets(),
                    core.limits().maxPushConstantsSize(),
                    abilities);
        }
    }
}
