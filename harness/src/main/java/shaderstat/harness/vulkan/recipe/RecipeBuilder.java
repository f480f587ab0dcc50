package shaderstat.harness.vulkan.recipe;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.harness.vulkan.device.Application;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** Makes a recipe from trees of state in the shape of Fossilize's JSON, which structs.txt describes. */
public final class RecipeBuilder {
    public static final int REQUIRED_SUBGROUP_SIZE = 1000225001;

    private static final int FLAGS_2 = 1000470005;
    private static final int CAPTURE_STATISTICS = 0x40;
    private static final int CAPTURE_INTERNAL_REPRESENTATIONS = 0x80;

    /** Derivatives, captures, and ways to return without compiling: none says anything about the code. */
    static final long IGNORED_FLAGS = 0x2 | 0x4 | 0x40 | 0x80 | 0x100 | 0x200 | 1L << 31;

    private final List<Recipe.Step> steps = new ArrayList<>();
    private final Needs needs = new Needs();
    private final StructWriter.References references;
    private final Recipe.Listings listings;

    /**
     * For trees that name other objects by {@link Handle} only.
     */
    public RecipeBuilder(Recipe.Listings listings) {
        this(listings, (kind, hash) -> {
            throw new IllegalArgumentException("no archive to find " + kind + " " + hash + " in");
        });
    }

    RecipeBuilder(Recipe.Listings listings, StructWriter.References references) {
        this.references = references;
        this.listings = listings;
    }

    /** Notes what the module asks of a device, and throws {@link ShaderException} if none could give it. */
    public void require(SpirvModule module) {
        needs.module(module);
    }

    /** Takes a name from {@link shaderstat.harness.vulkan.device.MatrixShapes}. */
    public void requireMatrix(String shape) {
        needs.matrix(shape);
    }

    public Handle module(SpirvModule module) {
        require(module);
        ByteBuffer code = ByteBuffer.allocate(4 * module.words().length).order(ByteOrder.nativeOrder());
        code.asIntBuffer().put(module.words());
        return object(ObjectKind.MODULE, Map.of("codeSize", code.capacity(), "code", code.array()));
    }

    public Handle object(ObjectKind kind, Map<?, ?> tree) {
        Recipe.Step step = StructWriter.write(kind, tree, needs, references);
        steps.add(step);
        return new Handle(steps.size() - 1);
    }

    /** Like {@link #object}, but compiled afresh and with statistics, whatever its own flags say. */
    public Handle pipeline(ObjectKind kind, Map<?, ?> tree) {
        Map<Object, Object> pipeline = new HashMap<>(tree);
        pipeline.remove("basePipelineHandle");
        pipeline.put("basePipelineIndex", -1);
        replaceFlags(pipeline);
        for (Map<?, ?> stage : stages(tree)) {
            checkStage(stage);
        }
        return object(kind, pipeline);
    }

    public Recipe finish(Application application) {
        return new Recipe(application, needs.list(), steps, listings);
    }

    static List<Map<?, ?>> stages(Map<?, ?> pipeline) {
        Object lone = pipeline.get("stage");
        return lone != null ? List.of(Trees.map(lone, "stage")) : Trees.maps(pipeline, "stages");
    }

    /** The 64-bit flags override the others. They are passed on only where 32 bits will not do, as old drivers lack them. */
    private void replaceFlags(Map<Object, Object> pipeline) {
        long flags = Trees.number(pipeline.getOrDefault("flags", 0), "flags").longValue();
        List<Object> chain = new ArrayList<>();
        for (Map<?, ?> struct : Trees.maps(pipeline, "pNext")) {
            if (Trees.integer(struct.get("sType"), "sType") == FLAGS_2) {
                flags = Trees.number(struct.get("flags"), "flags").longValue();
            } else {
                chain.add(struct);
            }
        }
        flags &= ~IGNORED_FLAGS;
        needs.pipelineFlags(flags);
        flags |= CAPTURE_STATISTICS | (listings == Recipe.Listings.NONE ? 0 : CAPTURE_INTERNAL_REPRESENTATIONS);
        if (flags >>> Integer.SIZE != 0) {
            chain.add(Map.of("sType", FLAGS_2, "flags", flags));
        }
        pipeline.put("flags", (int) flags);
        pipeline.put("pNext", chain);
    }

    /** A driver would take whatever lies beyond the data for the constant's value. */
    private static void checkSpecialization(Map<?, ?> specialization) {
        Object data = specialization.get("data");
        int bytes = data == null ? 0 : Trees.bytes(data, "data").length;
        for (Map<?, ?> entry : Trees.maps(specialization, "mapEntries")) {
            long offset = Trees.number(entry.get("offset"), "offset").longValue();
            long size = Trees.number(entry.get("size"), "size").longValue();
            if (offset < 0 || size < 0 || size > bytes - offset) {
                throw Trees.malformed("constant " + entry.get("constantID"), "within the specialization data");
            }
        }
    }

    private void checkStage(Map<?, ?> stage) {
        if (stage.get("module") instanceof String hash && RecordedState.parseHash(hash) == 0) {
            throw ShaderException.unsupported("a stage was recorded without its SPIR-V");
        }
        if (stage.get("specializationInfo") instanceof Map<?, ?> specialization) {
            checkSpecialization(specialization);
        }
        for (Map<?, ?> struct : Trees.maps(stage, "pNext")) {
            if (Trees.integer(struct.get("sType"), "sType") == REQUIRED_SUBGROUP_SIZE) {
                needs.subgroupSize(Trees.integer(struct.get("requiredSubgroupSize"), "requiredSubgroupSize"));
            }
        }
    }
}
