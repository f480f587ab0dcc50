package shaderstat.harness.vulkan.recipe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** Rebuilds a pipeline of an archive, and every object that it names, as they were recorded. */
public final class RecordedState {
    private static final int YCBCR_CONVERSION_CREATE_INFO = 1000156000;
    private static final int YCBCR_CONVERSION_INFO = 1000156001;

    /** Libraries may link libraries, but real ones stop long before this. */
    private static final int MAX_DEPTH = 32;

    /** The key under which an entry's JSON has its object. */
    private static final Map<String, ObjectKind> KINDS = Map.of(
            "samplers", ObjectKind.SAMPLER,
            "setLayouts", ObjectKind.SET_LAYOUT,
            "pipelineLayouts", ObjectKind.PIPELINE_LAYOUT,
            "renderPasses", ObjectKind.RENDER_PASS,
            "renderPasses2", ObjectKind.RENDER_PASS_2,
            "graphicsPipelines", ObjectKind.GRAPHICS_PIPELINE,
            "computePipelines", ObjectKind.COMPUTE_PIPELINE,
            "raytracingPipelines", ObjectKind.RAYTRACING_PIPELINE);

    private final RecordedPipeline archive;
    private final RecipeBuilder recipe;
    private final Map<String, Handle> created = new HashMap<>();
    private final Map<Long, SpirvModule> modules = new HashMap<>();
    private int depth;

    private RecordedState(RecordedPipeline archive, Recipe.Listings listings) {
        this.archive = archive;
        recipe = new RecipeBuilder(listings, this::resolve);
    }

    /** Throws {@link ShaderException} for state that is damaged or cannot be rebuilt. */
    public static Recipe recipe(RecordedPipeline pipeline, Recipe.Listings listings) {
        RecordedState state = new RecordedState(pipeline, listings);
        state.create(pipeline.tag(), pipeline.hash());
        return state.recipe.finish(RecordedApplication.of(pipeline));
    }

    static long parseHash(String hash) {
        try {
            return Long.parseUnsignedLong(hash, 16);
        } catch (NumberFormatException e) {
            throw Trees.malformed("'" + hash + "'", "a hash");
        }
    }

    private Handle resolve(ObjectKind kind, String name) {
        long hash = parseHash(name);
        if (hash == 0) {
            return Handle.NONE;
        }
        Tag tag =
                switch (kind) {
                    case MODULE -> Tag.SHADER_MODULE;
                    case SAMPLER -> Tag.SAMPLER;
                    case SET_LAYOUT -> Tag.DESCRIPTOR_SET_LAYOUT;
                    case PIPELINE_LAYOUT -> Tag.PIPELINE_LAYOUT;
                    case RENDER_PASS, RENDER_PASS_2 -> Tag.RENDER_PASS;
                    // A library is of the same kind as the pipeline that links it.
                    case GRAPHICS_PIPELINE, COMPUTE_PIPELINE, RAYTRACING_PIPELINE -> archive.tag();
                    case YCBCR_CONVERSION -> throw Trees.malformed("a sampler's conversion", "recorded in place");
                };
        String key = tag + name;
        Handle handle = created.get(key);
        if (handle == null) {
            handle = tag == Tag.SHADER_MODULE ? recipe.module(module(hash)) : create(tag, hash);
            created.put(key, handle);
        }
        return handle;
    }

    private Handle create(Tag tag, long hash) {
        for (Map.Entry<?, ?> entry : Trees.parse(archive.json(tag, hash)).entrySet()) {
            ObjectKind kind = KINDS.get(entry.getKey());
            if (kind != null && entry.getValue() instanceof Map<?, ?> byHash && byHash.size() == 1) {
                Map<?, ?> tree = Trees.map(byHash.values().iterator().next(), kind.createInfo);
                if (tag == archive.tag()) {
                    return pipeline(kind, tree);
                }
                return recipe.object(kind, kind == ObjectKind.SAMPLER ? withConversion(tree) : tree);
            }
        }
        throw Trees.malformed("entry " + Long.toHexString(hash), "one " + tag);
    }

    private Handle pipeline(ObjectKind kind, Map<?, ?> tree) {
        if (++depth > MAX_DEPTH) {
            throw ShaderException.invalid("pipeline libraries link each other in a circle");
        }
        Handle pipeline = recipe.pipeline(kind, tree);
        for (Map<?, ?> stage : RecipeBuilder.stages(tree)) {
            requireEntryPoint(stage);
        }
        depth--;
        return pipeline;
    }

    private void requireEntryPoint(Map<?, ?> stage) {
        String name = Trees.string(stage.get("name"), "name");
        int bit = Trees.integer(stage.get("stage"), "stage");
        SpirvModule module = module(parseHash(Trees.string(stage.get("module"), "module")));
        for (SpirvModule.EntryPoint entry : module.entryPoints()) {
            if (entry.name().equals(name) && entry.stage().vulkanBit() == bit) {
                return;
            }
        }
        String label = Stage.ofVulkanBit(bit).map(Stage::label).orElse("stage " + bit);
        throw ShaderException.invalid("the module has no " + label + " entry point '" + name + "'");
    }

    private SpirvModule module(long hash) {
        SpirvModule module = modules.get(hash);
        if (module == null) {
            module = archive.module(hash);
            modules.put(hash, module);
        }
        return module;
    }

    /** An archive has a sampler's colour conversion inside the sampler, where Vulkan wants an object of its own. */
    private Map<?, ?> withConversion(Map<?, ?> sampler) {
        List<Object> chain = new ArrayList<>();
        for (Map<?, ?> struct : Trees.maps(sampler, "pNext")) {
            if (Trees.integer(struct.get("sType"), "sType") == YCBCR_CONVERSION_CREATE_INFO) {
                Handle conversion = recipe.object(ObjectKind.YCBCR_CONVERSION, struct);
                chain.add(Map.of("sType", YCBCR_CONVERSION_INFO, "conversion", conversion));
            } else {
                chain.add(struct);
            }
        }
        Map<Object, Object> rebuilt = new HashMap<>(sampler);
        rebuilt.put("pNext", chain);
        return rebuilt;
    }
}
