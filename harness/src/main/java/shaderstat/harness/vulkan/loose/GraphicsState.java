package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;
import static shaderstat.ir.spirv.Decorations.ABSENT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import shaderstat.harness.vulkan.loose.Slots.Slot;
import shaderstat.harness.vulkan.recipe.ObjectKind;
import shaderstat.harness.vulkan.recipe.RecipeBuilder;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** The plainest fixed-function state under which all that a shader reads is fed and all that it writes is kept. */
final class GraphicsState {
    // VkFormat. The signed and the float format follow the unsigned one, and then come those of one more component.
    private static final int RGBA8_UNORM = 37;
    private static final int RGBA8_UINT = 41;
    private static final int R32_UINT = 98;
    private static final int R64_UINT = 110;
    private static final int D32_SFLOAT_S8_UINT = 130;

    // VkPrimitiveTopology
    private static final int TRIANGLE_LIST = 3;
    private static final int PATCH_LIST = 10;
    private static final Map<Integer, Integer> GEOMETRY_TOPOLOGIES = Map.of(
            SpvExecutionModeInputPoints,
            0,
            SpvExecutionModeInputLines,
            1,
            SpvExecutionModeInputLinesAdjacency,
            6,
            SpvExecutionModeInputTrianglesAdjacency,
            8);

    private static final int LAYOUT_GENERAL = 1;
    private static final int UNUSED = -1;
    private static final int BLEND_ONE = 1;
    private static final int BLEND_SOURCE_1_COLOUR = 15;
    private static final int BLEND_SOURCE_1_ALPHA = 17;
    private static final int COMPARE_LESS = 1;
    private static final int MULTIVIEW = 1000053000;
    private static final int TWO_VIEWS = 0b11;
    private static final int MAX_COLOUR_ATTACHMENTS = 8;
    private static final List<Integer> DYNAMIC_VIEWPORT_AND_SCISSOR = List.of(0, 1);

    private final Reflection shader;
    private final int samples;
    private final List<Object> attachments = new ArrayList<>();

    private GraphicsState(Reflection shader) {
        this.shader = shader;
        samples = shader.hasCapability(SpvCapabilitySampleRateShading) ? 4 : 1;
    }

    /** All of a graphics pipeline but its stages and its layout. */
    static Map<String, Object> describe(Reflection shader, ReflectedLayout layout, RecipeBuilder recipe) {
        GraphicsState state = new GraphicsState(shader);
        NavigableMap<Integer, Integer> colours = state.colourFormats();
        Map<String, Object> pipeline = new HashMap<>();
        pipeline.put("renderPass", recipe.object(ObjectKind.RENDER_PASS, state.renderPass(colours, layout)));
        pipeline.put("colorBlendState", state.blending(colours.isEmpty() ? 0 : colours.lastKey() + 1));
        pipeline.put("vertexInputState", shader.stage() == Stage.VS ? state.vertexInput() : Map.of());
        pipeline.put("inputAssemblyState", Map.of("topology", state.topology()));
        if (state.topology() == PATCH_LIST) {
            pipeline.put("tessellationState", Map.of("patchControlPoints", Partner.patchVertices(shader)));
        }
        pipeline.put("viewportState", Map.of("viewportCount", 1, "scissorCount", 1));
        pipeline.put("rasterizationState", Map.of("lineWidth", 1));
        pipeline.put("multisampleState", Map.of("rasterizationSamples", state.samples));
        pipeline.put(
                "depthStencilState",
                Map.of("depthTestEnable", 1, "depthWriteEnable", 1, "depthCompareOp", COMPARE_LESS));
        pipeline.put("dynamicState", Map.of("dynamicState", DYNAMIC_VIEWPORT_AND_SCISSOR));
        return pipeline;
    }

    private int topology() {
        if (shader.stage() == Stage.TCS || shader.stage() == Stage.TES) {
            return PATCH_LIST;
        }
        for (Map.Entry<Integer, Integer> input : GEOMETRY_TOPOLOGIES.entrySet()) {
            if (shader.mode(input.getKey()) != ABSENT) {
                return input.getValue();
            }
        }
        return TRIANGLE_LIST;
    }

    /** One interleaved buffer, in the formats that need no conversion. */
    private Map<String, Object> vertexInput() {
        List<Object> attributes = new ArrayList<>();
        int stride = 0;
        int alignment = 4;
        for (Map.Entry<Integer, Slot> entry :
                Slots.byLocation(shader, SpvStorageClassInput).entrySet()) {
            Slot slot = entry.getValue();
            int bytes = shader.width(slot.scalar()) == 64 ? 8 : 4;
            int format = (bytes == 8 ? R64_UINT : R32_UINT)
                    + 3 * (slot.components() - 1)
                    + (isFloat(slot.scalar()) ? 2 : signedness(slot.scalar()));
            int offset = (stride + bytes - 1) & -bytes;
            attributes.add(Map.of("location", entry.getKey(), "format", format, "offset", offset));
            stride = offset + bytes * slot.components();
            alignment = Math.max(alignment, bytes);
        }
        Map<String, Object> binding = Map.of("stride", (stride + alignment - 1) & -alignment);
        return Map.of("attributes", attributes, "bindings", List.of(binding));
    }

    /** By location. A partner fragment shader has one float output. */
    private NavigableMap<Integer, Integer> colourFormats() {
        if (shader.stage() != Stage.FS) {
            return new TreeMap<>(Map.of(0, RGBA8_UNORM));
        }
        NavigableMap<Integer, Integer> formats = new TreeMap<>();
        Slots.byLocation(shader, SpvStorageClassOutput)
                .forEach((location, slot) -> formats.put(location, rgba8(slot.scalar())));
        if (!formats.isEmpty() && formats.lastKey() >= MAX_COLOUR_ATTACHMENTS) {
            throw ShaderException.unsupported(
                    "colour output " + formats.lastKey() + " is past the limit of " + MAX_COLOUR_ATTACHMENTS);
        }
        return formats;
    }

    private Map<String, Object> renderPass(NavigableMap<Integer, Integer> colours, ReflectedLayout layout) {
        Map<Integer, Object> outputs = new HashMap<>();
        colours.forEach((location, format) -> outputs.put(location, attach(format, samples)));
        Map<Integer, Object> inputs = new HashMap<>();
        layout.inputAttachments().forEach((index, image) -> {
            boolean multisampled = shader.operand(image, 4) != 0;
            inputs.put(index, attach(rgba8(shader.operand(image, 0)), multisampled ? 4 : 1));
        });
        Map<String, Object> subpass = Map.of(
                "colorAttachments", withGapsUnused(outputs),
                "inputAttachments", withGapsUnused(inputs),
                "depthStencilAttachment", attach(D32_SFLOAT_S8_UINT, samples));
        List<Object> chain = shader.hasCapability(SpvCapabilityMultiView)
                ? List.of(Map.of("sType", MULTIVIEW, "viewMasks", List.of(TWO_VIEWS)))
                : List.of();
        return Map.of("attachments", attachments, "subpasses", List.of(subpass), "pNext", chain);
    }

    /** Adds an attachment to the render pass, and returns a reference to it. */
    private Map<String, Object> attach(int format, int sampleCount) {
        attachments.add(Map.of(
                "format",
                format,
                "samples",
                sampleCount,
                "initialLayout",
                LAYOUT_GENERAL,
                "finalLayout",
                LAYOUT_GENERAL));
        return Map.of("attachment", attachments.size() - 1, "layout", LAYOUT_GENERAL);
    }

    private static List<Object> withGapsUnused(Map<Integer, Object> references) {
        List<Object> dense = new ArrayList<>();
        references.forEach((index, reference) -> {
            if (index < 0 || index >= Slots.MAX_LOCATIONS) {
                throw ShaderException.unsupported(
                        "attachment " + index + " is past the limit of " + Slots.MAX_LOCATIONS);
            }
            while (dense.size() <= index) {
                dense.add(Map.of("attachment", UNUSED));
            }
            dense.set(index, reference);
        });
        return dense;
    }

    /** Blending is off, unless the shader has a second source for it, which would be dropped otherwise. */
    private Map<String, Object> blending(int count) {
        Map<String, Object> target = new HashMap<>(Map.of("colorWriteMask", 0xf));
        for (int output : shader.interfaceVariables(SpvStorageClassOutput)) {
            if (shader.decoration(output, SpvDecorationIndex) == 1) {
                target.put("blendEnable", 1);
                target.put("srcColorBlendFactor", BLEND_ONE);
                target.put("srcAlphaBlendFactor", BLEND_ONE);
                target.put("dstColorBlendFactor", BLEND_SOURCE_1_COLOUR);
                target.put("dstAlphaBlendFactor", BLEND_SOURCE_1_ALPHA);
            }
        }
        return Map.of("attachments", Collections.nCopies(count, target));
    }

    private int rgba8(int scalar) {
        return isFloat(scalar) ? RGBA8_UNORM : RGBA8_UINT + signedness(scalar);
    }

    private boolean isFloat(int scalar) {
        return shader.opcode(scalar) == SpvOpTypeFloat;
    }

    private int signedness(int integer) {
        return shader.operand(integer, 1) & 1;
    }
}
