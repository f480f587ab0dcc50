package shaderstat.harness.vulkan.device;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lwjgl.vulkan.KHRCooperativeMatrix;
import org.lwjgl.vulkan.VkCooperativeMatrixPropertiesKHR;
import org.lwjgl.vulkan.VkPhysicalDevice;

/** The sizes of cooperative matrix that a device lists. NVK crashes on any other. */
public final class MatrixShapes {
    /** In the order of SPIR-V's CooperativeMatrixUse. */
    private static final List<String> USES = List.of("left-hand", "right-hand", "accumulator");

    private static final String SUFFIX = " matrices";

    private MatrixShapes() {}

    /** The question for {@link VulkanDevice#has}, which also reads well in a message. */
    public static String name(int use, long rows, long columns) {
        return rows + "x" + columns + " " + USES.get(Math.floorMod(use, USES.size())) + SUFFIX;
    }

    static boolean isName(String ability) {
        return ability.endsWith(SUFFIX);
    }

    static Set<String> of(VkPhysicalDevice gpu) {
        String call = "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR";
        int[] count = {0};
        VulkanException.check(
                KHRCooperativeMatrix.vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR(gpu, count, null), call);
        Set<String> shapes = new HashSet<>();
        try (var all = VkCooperativeMatrixPropertiesKHR.calloc(count[0])) {
            all.forEach(VkCooperativeMatrixPropertiesKHR::sType$Default);
            VulkanException.check(
                    KHRCooperativeMatrix.vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR(gpu, count, all), call);
            for (VkCooperativeMatrixPropertiesKHR product : all) {
                shapes.add(name(0, product.MSize(), product.KSize()));
                shapes.add(name(1, product.KSize(), product.NSize()));
                shapes.add(name(2, product.MSize(), product.NSize()));
            }
        }
        return shapes;
    }
}
