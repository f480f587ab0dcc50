package shaderstat.corpus.job;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.ir.ShaderException;

/** One stage of a job. It holds no code, so a corpus of any size fits in memory. Threads can share one. */
public interface JobStage {
    /** The label of a stage that cannot be told, because the file or pipeline is damaged. */
    String UNKNOWN = "unknown";

    /** The name in reports: {@code fs}, {@code rmiss2} for a pipeline's second miss shader, or {@link #UNKNOWN}. */
    String label();

    /** Roughly the bytes of SPIR-V, for scheduling. The same on every host. */
    long size();

    /** Covers all that {@link #load} depends on, and nothing else: equal stages anywhere have equal fingerprints. */
    Fingerprint fingerprint();

    /**
     * Reads, inflates or compiles the code. That of a source has line information and names.
     *
     * @throws ShaderException if the stage is invalid or unsupported, which holds for as long as its fingerprint does
     * @throws java.io.UncheckedIOException if its file has become unreadable or has changed since the scan; that
     *     outcome must not be cached
     */
    StageInput load();

    /** As {@link #load}, but legal for Vulkan. HLSL is not until spirv-opt has inlined and unrolled parts of it. */
    default StageInput loadForDriver() {
        return load();
    }

    /** Its place in a recorded graphics pipeline. */
    default StageLinks links() {
        return StageLinks.NONE;
    }

    /** Its own file, then all that it may include, then the manifests that speak for it. None for an archive's stage. */
    default List<InputFile> files() {
        return List.of();
    }

    /** Empty for an archive's stage. */
    default String entryPoint() {
        return "";
    }

    /** All the macros that its source is compiled with. */
    default Map<String, String> macros() {
        return Map.of();
    }

    /** Covers the code alone, without file names or the source compiler, so a shader that moves keeps it. */
    default Fingerprint content() {
        return fingerprint();
    }

    /** The same stage with the texts of some of its {@link #files} replaced, by name. */
    default JobStage withEdits(Map<String, String> texts) {
        return this;
    }

    /** The specialization constants that a manifest sets, as it names them. */
    default Map<String, Object> constants() {
        return Map.of();
    }

    /** The same stage with more of its specialization constants set, as a manifest would set them. */
    default JobStage withConstants(Map<String, Object> values) {
        return this;
    }

    /** The whole text of the {@code .shader_test} that it is a section of. */
    default Optional<String> shaderTest() {
        return Optional.empty();
    }

    /** A GLSL file in the version in which it is written, with its macros defined and its includes pasted in. */
    default Optional<String> glsl() {
        return Optional.empty();
    }
}
