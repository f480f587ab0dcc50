package shaderstat.corpus.job;

import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.ir.PipelineState;

/** A stage's place in a graphics pipeline: the stages before and after it, and the state that bears on it. */
public record StageLinks(
        @Nullable JobStage previous, @Nullable JobStage next, PipelineState state) {
    public static final StageLinks NONE = new StageLinks(null, null, PipelineState.LOOSE);

    /** Covers a stage and all that linking it depends on: the stage before it, and every one after it. */
    public static Fingerprint fingerprint(JobStage stage) {
        StageLinks links = stage.links();
        if (links.equals(NONE)) {
            return stage.fingerprint();
        }
        Hasher hasher = new Hasher().put(stage.fingerprint()).put(links.state.toString());
        if (links.previous != null) {
            hasher.put("previous").put(links.previous.fingerprint());
        }
        return (links.next == null ? hasher : hasher.put(fingerprint(links.next))).finish();
    }
}
