package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.SpvCapabilityDescriptorHeapEXT;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.job.StageInput;
import shaderstat.harness.vulkan.device.Application;
import shaderstat.harness.vulkan.recipe.Handle;
import shaderstat.harness.vulkan.recipe.ObjectKind;
import shaderstat.harness.vulkan.recipe.Recipe;
import shaderstat.harness.vulkan.recipe.RecipeBuilder;
import shaderstat.ir.Stage;

/** Builds a whole pipeline around one shader, by the rule in docs/drivers.md. */
public final class LoosePipeline {
    private static final int LIBRARY = 0x800;
    private static final long DESCRIPTOR_HEAP = 1L << 36;
    private static final int GRAPHICS_LIBRARY = 1000320002;
    private static final int FRAGMENT_SHADER_AND_OUTPUT = 0x4 | 0x8;
    private static final Map<String, Integer> RAY_INTERFACE =
            Map.of("maxPipelineRayPayloadSize", 256, "maxPipelineRayHitAttributeSize", 32);

    // VkRayTracingShaderGroupTypeKHR
    private static final int GENERAL_GROUP = 0;
    private static final int TRIANGLES_HIT_GROUP = 1;
    private static final int PROCEDURAL_HIT_GROUP = 2;

    private LoosePipeline() {}

    /**
     * Throws {@link shaderstat.ir.ShaderException} if no pipeline can hold the shader.
     *
     * @param libraries whether the device has graphics pipeline libraries
     */
    public static Recipe recipe(StageInput input, boolean libraries, Recipe.Listings listings) {
        RecipeBuilder recipe = new RecipeBuilder(listings);
        // First, so that a capability that nobody has is the reason given, and not some type that comes with it.
        recipe.require(input.module());
        Reflection shader = Reflection.of(input);
        shader.matrixShapes().forEach(recipe::requireMatrix);
        ReflectedLayout layout = ReflectedLayout.of(shader);
        Handle module = recipe.module(layout.applyTo(input.module()));
        boolean heaps = shader.hasCapability(SpvCapabilityDescriptorHeapEXT);

        List<Object> stages = new ArrayList<>(
                List.of(ownStage(input, module, shader, heaps ? List.of(layout.heapMappings()) : List.of())));
        // A linker may move a fragment shader's work into the stage before it, where no row would count it.
        boolean alone = libraries && input.stage() == Stage.FS;
        for (Partner.Written partner : alone ? List.<Partner.Written>of() : Partner.around(shader)) {
            stages.add(stage(partner.stage(), recipe.module(partner.module()), ModuleWriter.ENTRY_POINT));
        }
        Map<String, Object> pipeline = new HashMap<>(heaps ? Map.of() : Map.of("layout", layout.addTo(recipe)));
        long flags = heaps ? DESCRIPTOR_HEAP : 0;
        pipeline.put("flags", flags);
        switch (input.stage()) {
            case CS -> {
                pipeline.put("stage", stages.get(0));
                recipe.pipeline(ObjectKind.COMPUTE_PIPELINE, pipeline);
            }
            case VS, TCS, TES, GS, FS, TASK, MESH -> {
                pipeline.put("stages", stages);
                pipeline.putAll(GraphicsState.describe(shader, layout, recipe));
                if (alone) {
                    pipeline.put("flags", flags | LIBRARY);
                    pipeline.put(
                            "pNext", List.of(Map.of("sType", GRAPHICS_LIBRARY, "flags", FRAGMENT_SHADER_AND_OUTPUT)));
                }
                recipe.pipeline(ObjectKind.GRAPHICS_PIPELINE, pipeline);
            }
            case RGEN, RAHIT, RCHIT, RMISS, RINT, RCALL -> {
                pipeline.put("stages", stages);
                pipeline.put("groups", List.of(group(input.stage())));
                pipeline.put("flags", flags | LIBRARY);
                pipeline.put("libraryInterface", RAY_INTERFACE);
                pipeline.put("maxPipelineRayRecursionDepth", 1);
                recipe.pipeline(ObjectKind.RAYTRACING_PIPELINE, pipeline);
            }
        }
        return recipe.finish(Application.DEFAULT);
    }

    private static Map<String, Object> stage(Stage stage, Handle module, String entryPoint) {
        return Map.of("stage", stage.vulkanBit(), "module", module, "name", entryPoint);
    }

    private static Map<String, Object> ownStage(
            StageInput input, Handle module, Reflection shader, List<Object> extensions) {
        Map<String, Object> stage = new HashMap<>(stage(input.stage(), module, input.entryPoint()));
        stage.put("specializationInfo", specialization(input.specialization(), shader.specializationSizes()));
        List<Object> chain = new ArrayList<>(extensions);
        if (input.requiredSubgroupSize() != 0) {
            chain.add(Map.of(
                    "sType",
                    RecipeBuilder.REQUIRED_SUBGROUP_SIZE,
                    "requiredSubgroupSize",
                    input.requiredSubgroupSize()));
        }
        stage.put("pNext", chain);
        return stage;
    }

    private static Map<String, Object> specialization(Map<Integer, Long> values, Map<Integer, Integer> sizes) {
        ByteBuffer data = ByteBuffer.allocate(Long.BYTES * values.size()).order(ByteOrder.LITTLE_ENDIAN);
        List<Object> entries = new ArrayList<>();
        values.forEach((id, bits) -> {
            entries.add(Map.of("constantID", id, "offset", data.position(), "size", sizes.getOrDefault(id, 4)));
            data.putLong(bits);
        });
        return Map.of("mapEntries", entries, "dataSize", data.capacity(), "data", data.array());
    }

    private static Map<String, Object> group(Stage stage) {
        int type = stage == Stage.RINT
                ? PROCEDURAL_HIT_GROUP
                : stage == Stage.RAHIT || stage == Stage.RCHIT ? TRIANGLES_HIT_GROUP : GENERAL_GROUP;
        int none = -1;
        return Map.of(
                "type", type,
                "generalShader", type == GENERAL_GROUP ? 0 : none,
                "closestHitShader", stage == Stage.RCHIT ? 0 : none,
                "anyHitShader", stage == Stage.RAHIT ? 0 : none,
                "intersectionShader", stage == Stage.RINT ? 0 : none);
    }
}
