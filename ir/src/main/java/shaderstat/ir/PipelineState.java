package shaderstat.ir;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fixed state of a pipeline, as far as it changes one stage's code.
 *
 * @param attributes what each vertex attribute's format has, by location; null if that is not known
 * @param colourComponents four bits for each colour attachment, set for the components that have any effect
 * @param wideColours a bit for each attachment with 32-bit components
 * @param drawsTriangles whether the stage hands triangles straight to the rasteriser, so that it may cull them
 * @param isComplete false where other stages may still be linked to those that are known
 */
public record PipelineState(
        @Nullable Map<Integer, Attribute> attributes,
        int colourComponents,
        int wideColours,
        boolean drawsTriangles,
        boolean isComplete) {
    /** What is assumed of a shader that stands alone. */
    public static final PipelineState LOOSE = new PipelineState(null, -1, 0, true, false);

    /** The components that a format lacks read as 0, but for the fourth, which reads as 1. */
    public record Attribute(int components, boolean isInteger) {}
}
