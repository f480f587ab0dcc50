package shaderstat.corpus.fossilize;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.ir.PipelineState;
import shaderstat.ir.PipelineState.Attribute;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** Reads from a recorded graphics pipeline the state that changes its shaders' code. What is dynamic counts as unknown. */
final class FixedState {
    private static final int LIBRARY = 0x800;
    private static final int MAX_ATTACHMENTS = 8;
    private static final int ALPHA = 0x8;

    // VkDynamicState
    private static final int VERTEX_INPUT = 1000352000;
    private static final int ALPHA_TO_COVERAGE_ENABLE = 1000455007;
    private static final int COLOR_BLEND_ENABLE = 1000455010;
    private static final int COLOR_WRITE_MASK = 1000455012;

    /** VkPrimitiveTopology: points and lines, without and with adjacency. */
    private static final List<Integer> NO_TRIANGLES = List.of(0, 1, 2, 6, 7);

    private final FozArchive archive;
    private final JsonNode pipeline;

    private FixedState(FozArchive archive, JsonNode pipeline) {
        this.archive = archive;
        this.pipeline = pipeline;
    }

    /** The state for each of the pipeline's stages, which are in the order in which they run. */
    static List<PipelineState> read(FozArchive archive, FozEntry entry, List<Stage> stages) {
        try {
            FixedState state = new FixedState(archive, FozJson.body(entry));
            return stages.stream().map(stage -> state.of(stage, stages)).toList();
        } catch (ShaderException | IllegalArgumentException damaged) {
            // The stages can still be compiled, as loose shaders are.
            return stages.stream().map(stage -> PipelineState.LOOSE).toList();
        }
    }

    private PipelineState of(Stage stage, List<Stage> stages) {
        JsonNode chain = pipeline.path("pNext");
        boolean complete =
                ((pipeline.path("flags").asLong() | chain.findPath("flags").asLong()) & LIBRARY) == 0
                        && chain.findPath("libraries").isEmpty();
        if (stage == Stage.FS) {
            return fragment(complete);
        }
        int after = stages.indexOf(stage) + 1;
        boolean last = after == stages.size() || stages.get(after) == Stage.FS;
        int topology = pipeline.path("inputAssemblyState").path("topology").asInt(-1);
        boolean triangles = last && (stage != Stage.VS || !NO_TRIANGLES.contains(topology));
        return new PipelineState(stage == Stage.VS ? attributes() : null, -1, 0, triangles, complete);
    }

    private @Nullable Map<Integer, Attribute> attributes() {
        if (!pipeline.has("vertexInputState") || isDynamic(VERTEX_INPUT)) {
            return null;
        }
        Map<Integer, Attribute> attributes = new TreeMap<>();
        for (JsonNode attribute : pipeline.path("vertexInputState").path("attributes")) {
            int format = attribute.path("format").asInt();
            attributes.put(
                    attribute.path("location").asInt(),
                    new Attribute(Formats.components(format), Formats.isInteger(format)));
        }
        return attributes;
    }

    private PipelineState fragment(boolean complete) {
        JsonNode blends = pipeline.path("colorBlendState").path("attachments");
        if (!complete && blends.isMissingNode()) {
            return PipelineState.LOOSE;
        }
        boolean coverage = isSet(pipeline.path("multisampleState").path("alphaToCoverageEnable"));
        int components = coverage || isDynamic(ALPHA_TO_COVERAGE_ENABLE) ? ALPHA : 0;
        int wide = 0;
        List<Integer> formats = colourFormats();
        for (int i = 0; i < Math.min(formats.size(), MAX_ATTACHMENTS); i++) {
            JsonNode blend = blends.path(i);
            int written = isDynamic(COLOR_WRITE_MASK)
                    ? -1
                    : blend.path("colorWriteMask").asInt(-1);
            int stored = written & ((1 << Formats.components(formats.get(i))) - 1);
            boolean blended = stored != 0 && (isSet(blend.path("blendEnable")) || isDynamic(COLOR_BLEND_ENABLE));
            components |= (stored | (blended ? ALPHA : 0)) << (4 * i);
            wide |= Formats.has32Bits(formats.get(i)) ? 1 << i : 0;
        }
        return new PipelineState(null, components, wide, true, complete);
    }

    /** 0 for an attachment that is not used. */
    private List<Integer> colourFormats() {
        List<Integer> formats = new ArrayList<>();
        long hash = HexFormat.fromHexDigitsToLong(pipeline.path("renderPass").asText("0"));
        if (hash == 0) {
            pipeline.path("pNext").findPath("colorAttachmentFormats").forEach(format -> formats.add(format.asInt()));
            return formats;
        }
        JsonNode pass = FozJson.body(archive.require(Tag.RENDER_PASS, hash));
        for (JsonNode colour :
                pass.path("subpasses").path(pipeline.path("subpass").asInt()).path("colorAttachments")) {
            formats.add(pass.path("attachments")
                    .path(colour.path("attachment").asInt())
                    .path("format")
                    .asInt());
        }
        return formats;
    }

    private static boolean isSet(JsonNode flag) {
        return flag.asInt() != 0;
    }

    private boolean isDynamic(int state) {
        for (JsonNode dynamic : pipeline.path("dynamicState").path("dynamicState")) {
            if (dynamic.asInt() == state) {
                return true;
            }
        }
        return false;
    }
}
