package shaderstat.corpus.job;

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
     * Reads, inflates or compiles the code.
     *
     * @throws ShaderException if the stage is invalid or unsupported, which holds for as long as its fingerprint does
     * @throws java.io.UncheckedIOException if its file has become unreadable or has changed since the scan; that
     *     outcome must not be cached
     */
    StageInput load();
}
