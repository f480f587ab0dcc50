package shaderstat.harness.vulkan.loose;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.StageInput;
import shaderstat.harness.vulkan.device.Application;
import shaderstat.harness.vulkan.recipe.Handle;
import shaderstat.harness.vulkan.recipe.ObjectKind;
import shaderstat.harness.vulkan.recipe.Recipe;
import shaderstat.harness.vulkan.recipe.RecipeBuilder;
import shaderstat.ir.Stage;

/** Builds a whole pipeline around one shader, by the rule in docs/drivers.md. */
public final class LoosePipeline {
    // VkRayTracingShaderGroupTypeKHR
    private static final int GENERAL_GROUP = 0;
    private static final int TRIANGLES_HIT_GROUP = 1;
    private static final int PROCEDURAL_HIT_GROUP = 2;

    private LoosePipeline() {}

    /** Throws {@link shaderstat.ir.ShaderException} if no pipeline can hold the shader. */
    public static Recipe recipe(StageInput input, boolean listings) {
        RecipeBuilder recipe = new RecipeBuilder(listings);
        // First, so that a capability that nobody has is the reason given, and not some type that comes with it.
        Handle module = recipe.module(input.module());
        Reflection shader = new Reflection(input);
        ReflectedLayout layout = new ReflectedLayout(shader);

        List<Object> stages = new ArrayList<>(List.of(ownStage(input, module, shader)));
        for (Partner.Written partner : Partner.around(shader)) {
            stages.add(stage(partner.stage(), recipe.module(partner.module()), ModuleWriter.ENTRY_POINT));
        }
        Map<String, Object> pipeline = new HashMap<>(Map.of("layout", layout.addTo(recipe)));
        switch (input.stage()) {
            case CS -> {
                pipeline.put("stage", stages.get(0));
                recipe.pipeline(ObjectKind.COMPUTE_PIPELINE, pipeline);
            }
            case VS, TCS, TES, GS, FS, TASK, MESH -> {
                pipeline.put("stages", stages);
                pipeline.putAll(GraphicsState.describe(shader, layout, recipe));
                recipe.pipeline(ObjectKind.GRAPHICS_PIPELINE, pipeline);
            }
            case RGEN, RAHIT, RCHIT, RMISS, RINT, RCALL -> {
                Object own = group(input.stage(), 0);
                pipeline.put("stages", stages);
                pipeline.put("groups", stages.size() == 1 ? List.of(own) : List.of(own, group(Stage.RGEN, 1)));
                pipeline.put("maxPipelineRayRecursionDepth", 1);
                recipe.pipeline(ObjectKind.RAYTRACING_PIPELINE, pipeline);
            }
        }
        return recipe.finish(Application.DEFAULT);
    }

    private static Map<String, Object> stage(Stage stage, Handle module, String entryPoint) {
        return Map.of("stage", stage.vulkanBit(), "module", module, "name", entryPoint);
    }

    private static Map<String, Object> ownStage(StageInput input, Handle module, Reflection shader) {
        Map<String, Object> stage = new HashMap<>(stage(input.stage(), module, input.entryPoint()));
        stage.put("specializationInfo", specialization(input.specialization(), shader.specializationSizes()));
        if (input.requiredSubgroupSize() != 0) {
            stage.put("pNext", List.of(Map.of(
                    "sType", RecipeBuilder.REQUIRED_SUBGROUP_SIZE, "requiredSubgroupSize", input.requiredSubgroupSize())));
        }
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

    private static Map<String, Object> group(Stage stage, int index) {
        int type = stage == Stage.RINT
                ? PROCEDURAL_HIT_GROUP
                : stage == Stage.RAHIT || stage == Stage.RCHIT ? TRIANGLES_HIT_GROUP : GENERAL_GROUP;
        int none = -1;
        return Map.of(
                "type", type,
                "generalShader", type == GENERAL_GROUP ? index : none,
                "closestHitShader", stage == Stage.RCHIT ? index : none,
                "anyHitShader", stage == Stage.RAHIT ? index : none,
                "intersectionShader", stage == Stage.RINT ? index : none);
    }
}
