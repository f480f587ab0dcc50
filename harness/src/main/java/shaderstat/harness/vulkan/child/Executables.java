package shaderstat.harness.vulkan.child;

import static org.lwjgl.vulkan.KHRPipelineExecutableProperties.VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR;
import static org.lwjgl.vulkan.KHRPipelineExecutableProperties.VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR;
import static org.lwjgl.vulkan.KHRPipelineExecutableProperties.vkGetPipelineExecutableInternalRepresentationsKHR;
import static org.lwjgl.vulkan.KHRPipelineExecutableProperties.vkGetPipelineExecutablePropertiesKHR;
import static org.lwjgl.vulkan.KHRPipelineExecutableProperties.vkGetPipelineExecutableStatisticsKHR;
import static shaderstat.harness.vulkan.device.VulkanException.check;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.zip.CRC32;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPipelineExecutableInfoKHR;
import org.lwjgl.vulkan.VkPipelineExecutableInternalRepresentationKHR;
import org.lwjgl.vulkan.VkPipelineExecutablePropertiesKHR;
import org.lwjgl.vulkan.VkPipelineExecutableStatisticKHR;
import org.lwjgl.vulkan.VkPipelineInfoKHR;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.vulkan.recipe.Recipe;

/** Asks the driver what it made of a pipeline, through VK_KHR_pipeline_executable_properties. */
final class Executables {
    /** The column under which fossilize-replay lists this property among the statistics. */
    private static final String SUBGROUP_SIZE = "Subgroup size";

    private Executables() {}

    static List<DriverExecutable> of(VkDevice device, long pipeline, Recipe.Listings wanted, long compileNanos) {
        String call = "vkGetPipelineExecutablePropertiesKHR";
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPipelineInfoKHR info =
                    VkPipelineInfoKHR.calloc(stack).sType$Default().pipeline(pipeline);
            IntBuffer count = stack.callocInt(1);
            check(vkGetPipelineExecutablePropertiesKHR(device, info, count, null), call);
            List<DriverExecutable> executables = new ArrayList<>();
            // A ray-tracing pipeline can have thousands, which would not fit the stack.
            try (var all = VkPipelineExecutablePropertiesKHR.calloc(count.get(0))) {
                for (int i = 0; i < all.capacity(); i++) {
                    all.get(i).sType$Default();
                }
                check(vkGetPipelineExecutablePropertiesKHR(device, info, count, all), call);
                var which = VkPipelineExecutableInfoKHR.calloc(stack)
                        .sType$Default()
                        .pipeline(pipeline);
                for (int i = 0; i < count.get(0); i++) {
                    VkPipelineExecutablePropertiesKHR one = all.get(i);
                    which.executableIndex(i);
                    Map<String, Number> statistics = statistics(device, which);
                    statistics.put(SUBGROUP_SIZE, (long) one.subgroupSize());
                    statistics.put("CompileTime", compileNanos / 1000 / count.get(0));
                    Map<String, String> listings = new LinkedHashMap<>();
                    if (wanted == Recipe.Listings.TEXT) {
                        readListings(device, which, (title, text) -> listings.put(title, MemoryUtil.memUTF8(text)));
                    } else if (wanted == Recipe.Listings.HASH) {
                        readListings(device, which, (title, text) -> addHash(title, text, statistics));
                    }
                    executables.add(new DriverExecutable(one.nameString(), one.stages(), statistics, listings));
                }
            }
            return executables;
        }
    }

    private static Map<String, Number> statistics(VkDevice device, VkPipelineExecutableInfoKHR which) {
        String call = "vkGetPipelineExecutableStatisticsKHR";
        int[] count = {0};
        check(vkGetPipelineExecutableStatisticsKHR(device, which, count, null), call);
        Map<String, Number> statistics = new LinkedHashMap<>();
        try (var all = VkPipelineExecutableStatisticKHR.calloc(count[0])) {
            for (int i = 0; i < count[0]; i++) {
                all.get(i).sType$Default();
            }
            check(vkGetPipelineExecutableStatisticsKHR(device, which, count, all), call);
            for (int i = 0; i < count[0]; i++) {
                VkPipelineExecutableStatisticKHR one = all.get(i);
                String name = one.nameString();
                switch (one.format()) {
                    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR ->
                        statistics.put(name, one.value().b32() ? 1L : 0L);
                    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR ->
                        statistics.put(name, one.value().f64());
                    default -> statistics.put(name, one.value().i64());
                }
            }
        }
        return statistics;
    }

    /**
     * The last listing is the machine code, unless it is NIR, whose text has the source's names in it. Comment lines
     * are left out, since Turnip's count the shaders that the process has compiled.
     */
    private static void addHash(String title, ByteBuffer text, Map<String, Number> statistics) {
        if (title.contains("NIR")) {
            return;
        }
        CRC32 sum = new CRC32();
        MemoryUtil.memASCII(text)
                .lines()
                .filter(line -> !line.startsWith(";"))
                .forEach(line -> sum.update(line.getBytes(StandardCharsets.ISO_8859_1)));
        statistics.put("Hash", sum.getValue());
    }

    /** Takes three calls: for the count, the sizes and the texts, which last only while they are read. */
    private static void readListings(
            VkDevice device, VkPipelineExecutableInfoKHR which, BiConsumer<String, ByteBuffer> reader) {
        String call = "vkGetPipelineExecutableInternalRepresentationsKHR";
        int[] count = {0};
        check(vkGetPipelineExecutableInternalRepresentationsKHR(device, which, count, null), call);
        List<ByteBuffer> texts = new ArrayList<>();
        try (var all = VkPipelineExecutableInternalRepresentationKHR.calloc(count[0])) {
            for (int i = 0; i < count[0]; i++) {
                all.get(i).sType$Default();
            }
            check(vkGetPipelineExecutableInternalRepresentationsKHR(device, which, count, all), call);
            for (int i = 0; i < count[0]; i++) {
                // One byte more, so that every text ends in a NUL.
                texts.add(MemoryUtil.memCalloc(Math.toIntExact(all.get(i).dataSize() + 1)));
                long data = all.get(i).address() + VkPipelineExecutableInternalRepresentationKHR.PDATA;
                MemoryUtil.memPutAddress(data, MemoryUtil.memAddress(texts.get(i)));
            }
            check(vkGetPipelineExecutableInternalRepresentationsKHR(device, which, count, all), call);
            for (int i = 0; i < count[0]; i++) {
                if (all.get(i).isText()) {
                    reader.accept(
                            all.get(i).nameString(), MemoryUtil.memByteBufferNT1(MemoryUtil.memAddress(texts.get(i))));
                }
            }
        } finally {
            texts.forEach(MemoryUtil::memFree);
        }
    }
}
