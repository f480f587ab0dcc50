package shaderstat.harness.vulkan.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Struct;
import org.lwjgl.util.spvc.Spv;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VKCapabilitiesDevice;
import shaderstat.harness.vulkan.device.DataFile;

/**
 * LWJGL's bindings are generated from Khronos' registries. When a newer LWJGL brings something that our tables lack,
 * these tests name it, so that it is added or knowingly left out.
 */
class VulkanRegistryTest {
    /** The vendors whose extensions Mesa's drivers and the Direct3D layers take up. */
    private static final String FOLLOWED = ".*(KHR|EXT|NV|AMD|VALVE)";

    /** Structures that can extend a pipeline's state, and that Fossilize does not record. */
    private static final Set<String> NEVER_RECORDED = Set.of(
            "VkComputePipelineIndirectBufferInfoNV",
            "VkPipelineBinaryInfoKHR",
            "VkValidationFeaturesEXT",
            "VkPushConstantBankInfoNV",
            "VkPipelineRasterizationStateRasterizationOrderAMD",
            "VkGraphicsPipelineShaderGroupsCreateInfoNV",
            "VkPipelineViewportWScalingStateCreateInfoNV",
            "VkPipelineViewportSwizzleStateCreateInfoNV",
            "VkPipelineCoverageToColorStateCreateInfoNV",
            "VkPipelineCoverageModulationStateCreateInfoNV",
            "VkShaderModuleValidationCacheCreateInfoEXT",
            "VkDebugUtilsObjectNameInfoEXT",
            "VkPipelineRepresentativeFragmentTestStateCreateInfoNV",
            "VkPipelineViewportExclusiveScissorStateCreateInfoNV",
            "VkPipelineViewportShadingRateImageStateCreateInfoNV",
            "VkPipelineViewportCoarseSampleOrderStateCreateInfoNV",
            "VkPipelineCreationFeedbackCreateInfo",
            "VkPipelineCreationFeedbackCreateInfoEXT",
            "VkPipelineCoverageReductionStateCreateInfoNV",
            "VkPipelineCompilerControlCreateInfoAMD",
            "VkPipelineFragmentShadingRateEnumStateCreateInfoNV",
            "VkMemoryBarrierAccessFlags3KHR",
            "VkOpaqueCaptureDescriptorDataCreateInfoEXT",
            "VkAttachmentSampleCountInfoAMD",
            "VkAttachmentSampleCountInfoNV",
            "VkPipelineShaderStageModuleIdentifierCreateInfoEXT",
            "VkRenderPassCreationFeedbackCreateInfoEXT",
            "VkRenderPassSubpassFeedbackCreateInfoEXT",
            "VkSamplerCustomBorderColorIndexCreateInfoEXT");

    private static final List<List<String>> REQUIREMENTS = DataFile.rows(Needs.class, "requirements.txt");
    private static final List<List<String>> FEATURES = DataFile.rows(DataFile.class, "features.txt");

    @Test
    void everyStructureThatExtendsPipelineStateIsDescribed() throws Exception {
        Set<Integer> described =
                StructType.all().stream().map(type -> type.structureType).collect(Collectors.toSet());
        Set<String> lacking = new TreeSet<>();
        for (StructType type : StructType.all()) {
            for (Method method : binding(type.name).getDeclaredMethods()) {
                Class<?> next = method.getName().equals("pNext") && method.getParameterCount() == 1
                        ? method.getParameterTypes()[0]
                        : long.class;
                if (next != long.class && !described.contains(structureType(next))) {
                    lacking.add(next.getSimpleName());
                }
            }
        }
        lacking.removeIf(name -> !name.matches(FOLLOWED + "|.*[a-z0-9]"));
        assertThat(lacking).containsExactlyInAnyOrderElementsOf(NEVER_RECORDED);
    }

    @Test
    void everyPipelineFlagDynamicStateAndDescriptorTypeHasARow() throws Exception {
        Set<String> lacking = new TreeSet<>();
        int seen = 0;
        for (String name : classNames("(?!Vk)\\w+")) {
            for (Field constant : binding(name).getDeclaredFields()) {
                if (constant.getName().startsWith("VK_PIPELINE_CREATE_2_")) {
                    seen++;
                    long bit = constant.getLong(null);
                    if ((bit & RecipeBuilder.IGNORED_FLAGS) == 0 && !hasRow("flag", Long.numberOfTrailingZeros(bit))) {
                        lacking.add(constant.getName());
                    }
                } else if (constant.getName().matches("VK_(DYNAMIC_STATE|DESCRIPTOR_TYPE)_.*")) {
                    int value = constant.getInt(null);
                    if (value >= 1_000_000_000 && !hasRow("enum", value) && !hasRow("block", value / 1000 * 1000)) {
                        lacking.add(constant.getName());
                    }
                }
            }
        }
        assertThat(seen).isGreaterThan(40);
        assertThat(lacking).isEmpty();
    }

    @Test
    void everySpirvCapabilityHasARow() throws Exception {
        Set<String> lacking = new TreeSet<>();
        for (Field constant : Spv.class.getFields()) {
            if (constant.getName().matches("SpvCapability" + FOLLOWED)
                    && !hasRow("capability", constant.getInt(null))) {
                lacking.add(constant.getName());
            }
        }
        assertThat(lacking).isEmpty();
    }

    @Test
    void featureStructuresAreAsTheRegistryHasThemAndNoneForShadersIsLacking() throws Exception {
        Map<Integer, List<String>> ours = new HashMap<>();
        FEATURES.stream().skip(1).forEach(row -> ours.put(Integer.valueOf(row.get(1)), row.subList(3, row.size())));
        Set<Integer> unchecked = new HashSet<>(ours.keySet());
        Set<String> lacking = new TreeSet<>();
        for (String name : classNames("VkPhysicalDevice\\w+Features[A-Z]*")) {
            int type = structureType(binding(name));
            List<String> members =
                    List.copyOf(StructTypeTest.memberNames(binding(name)).values());
            members = members.subList(2, members.size());
            if (ours.containsKey(type)) {
                unchecked.remove(type);
                assertThat(ours.get(type))
                        .as(name)
                        .map(each -> each.toUpperCase(Locale.ROOT))
                        .isEqualTo(members);
            } else if (name.matches(FOLLOWED)
                    && members.stream().anyMatch(each -> each.matches("(SHADER|COOPERATIVE|RAY).*"))) {
                lacking.add(name);
            }
        }
        assertThat(unchecked).isEmpty();
        assertThat(lacking).isEmpty();
    }

    @Test
    void everyRequirementIsOneThatADeviceCanMeet() {
        Set<String> known = new HashSet<>();
        FEATURES.forEach(row -> known.addAll(row.subList(3, row.size())));
        Stream.of(VKCapabilitiesDevice.class.getFields()).forEach(field -> known.add(field.getName()));

        assertThat(REQUIREMENTS.stream().flatMap(row -> row.stream().skip(3)))
                .filteredOn(need -> !known.contains(need) && !need.matches("(vulkan1|subgroup)\\..*"))
                .isEmpty();
    }

    private static boolean hasRow(String kind, int value) {
        return REQUIREMENTS.stream()
                .anyMatch(row -> row.get(0).equals(kind) && row.get(1).equals(Integer.toString(value)));
    }

    private static List<String> classNames(String pattern) throws Exception {
        File bindings = new File(
                VK10.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Pattern wanted = Pattern.compile("org/lwjgl/vulkan/(" + pattern + ")\\.class");
        try (JarFile jar = new JarFile(bindings)) {
            return jar.stream()
                    .map(entry -> wanted.matcher(entry.getName()))
                    .filter(Matcher::matches)
                    .map(match -> match.group(1))
                    .toList();
        }
    }

    private static Class<?> binding(String name) throws ClassNotFoundException {
        return Class.forName("org.lwjgl.vulkan." + name, false, VK10.class.getClassLoader());
    }

    static int structureType(Class<?> binding) throws Exception {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var struct =
                    (Struct<?>) binding.getMethod("calloc", MemoryStack.class).invoke(null, stack);
            binding.getMethod("sType$Default").invoke(struct);
            return MemoryUtil.memGetInt(struct.address());
        }
    }
}
