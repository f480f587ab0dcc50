package shaderstat.corpus.fossilize;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageLinks;
import shaderstat.ir.PipelineState;
import shaderstat.ir.Stage;

/** The stages of one graphics pipeline. Its state is read when a compiler first asks, which a driver never does. */
final class LinkedStages {
    private static final List<Stage> ORDER =
            List.of(Stage.TASK, Stage.MESH, Stage.VS, Stage.TCS, Stage.TES, Stage.GS, Stage.FS);

    private final FozArchive archive;
    private final FozEntry pipeline;
    private final List<JobStage> members = new ArrayList<>(2);
    private @Nullable List<PipelineState> states;

    LinkedStages(FozArchive archive, FozEntry pipeline) {
        this.archive = archive;
        this.pipeline = pipeline;
    }

    /** For the scan, before any thread asks for links. */
    void add(JobStage stage) {
        members.add(stage);
    }

    synchronized StageLinks of(JobStage stage) {
        List<Stage> kinds = new ArrayList<>();
        List<JobStage> ordered = new ArrayList<>();
        for (Stage kind : ORDER) {
            for (JobStage member : members) {
                if (member.label().equals(kind.label())) {
                    kinds.add(kind);
                    ordered.add(member);
                }
            }
        }
        if (ordered.size() != members.size()) {
            return StageLinks.NONE;
        }
        states = states == null ? FixedState.read(archive, pipeline, kinds) : states;
        int place = ordered.indexOf(stage);
        // Only a fragment shader gains from what comes before it.
        JobStage previous = place > 0 && kinds.get(place) == Stage.FS ? ordered.get(place - 1) : null;
        return new StageLinks(previous, place + 1 < ordered.size() ? ordered.get(place + 1) : null, states.get(place));
    }
}
