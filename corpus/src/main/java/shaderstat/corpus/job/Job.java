package shaderstat.corpus.job;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;

/**
 * What a back end is given: a loose shader, or a recorded pipeline. A damaged file is a job too, with a stage that
 * refuses to load.
 *
 * @param stages exactly one for a loose shader; none for a pipeline that only links libraries or is a library without
 *     shaders
 * @param recorded the pipeline's state, if it came from an archive
 */
public record Job(
        String app,
        String shader,
        List<JobStage> stages,
        @Nullable RecordedPipeline recorded) {
    /** Roughly the bytes of SPIR-V, for starting the largest first and for balancing shards. */
    public long size() {
        long size = 0;
        for (JobStage stage : stages) {
            size += stage.size();
        }
        return size;
    }

    /** Covers the stages and the recorded state, not the names. A back end that ignores state uses the stages' own. */
    public Fingerprint fingerprint() {
        return recorded != null ? recorded.fingerprint() : stages.get(0).fingerprint();
    }
}
