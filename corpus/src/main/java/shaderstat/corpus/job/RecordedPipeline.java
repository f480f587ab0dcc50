package shaderstat.corpus.job;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.ir.spirv.SpirvModule;

/**
 * A pipeline of a Fossilize archive, and the way to the state that it names. The readers throw {@link
 * shaderstat.ir.ShaderException} for an entry that is missing or damaged. Threads can share one.
 */
public interface RecordedPipeline {
    /** The kinds of entry. Each one's ordinal is its number in an archive. */
    enum Tag {
        APPLICATION_INFO,
        SAMPLER,
        DESCRIPTOR_SET_LAYOUT,
        PIPELINE_LAYOUT,
        SHADER_MODULE,
        RENDER_PASS,
        GRAPHICS_PIPELINE,
        COMPUTE_PIPELINE,
        APPLICATION_LINK,
        RAYTRACING_PIPELINE
    }

    /** An entry of the archive, whose unpacked bytes are read when they are asked for. */
    record Entry(Tag tag, long hash, Supplier<byte[]> payload) {}

    Tag tag();

    long hash();

    /** The UTF-8 JSON of any entry of the archive; the pipeline's own is {@code json(tag(), hash())}. */
    byte[] json(Tag tag, long hash);

    SpirvModule module(long hash);

    /** The JSON with the application info and device features under which the pipeline was recorded. */
    Optional<byte[]> applicationInfo();

    /** All that an archive needs to replay this pipeline. */
    List<Entry> entries();

    /** Covers the pipeline, the application info, and every entry that they name at any depth. */
    Fingerprint fingerprint();
}
