package shaderstat.harness.vulkan.recipe;

import java.util.Locale;

/** The Vulkan objects that go into a pipeline. */
public enum ObjectKind {
    MODULE("VkShaderModuleCreateInfo"),
    YCBCR_CONVERSION("VkSamplerYcbcrConversionCreateInfo"),
    SAMPLER("VkSamplerCreateInfo"),
    SET_LAYOUT("VkDescriptorSetLayoutCreateInfo"),
    PIPELINE_LAYOUT("VkPipelineLayoutCreateInfo"),
    RENDER_PASS("VkRenderPassCreateInfo"),
    RENDER_PASS_2("VkRenderPassCreateInfo2"),
    GRAPHICS_PIPELINE("VkGraphicsPipelineCreateInfo"),
    COMPUTE_PIPELINE("VkComputePipelineCreateInfo"),
    RAYTRACING_PIPELINE("VkRayTracingPipelineCreateInfoKHR");

    final String createInfo;

    ObjectKind(String createInfo) {
        this.createInfo = createInfo;
    }

    public boolean isPipeline() {
        return this == GRAPHICS_PIPELINE || this == COMPUTE_PIPELINE || this == RAYTRACING_PIPELINE;
    }

    /** For messages, such as {@code pipeline layout}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
