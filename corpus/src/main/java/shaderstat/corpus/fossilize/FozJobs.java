package shaderstat.corpus.fossilize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.fossilize.FozJson.StageInfo;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.BrokenStage;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.job.StageLinks;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** Makes a job of each pipeline of a Fossilize archive. No module is inflated until its stage is loaded. */
final class FozJobs {
    private record Pipeline(FozEntry entry, List<StageInfo> stages) {}

    private final FozArchive archive = new FozArchive();
    private final FozState state = new FozState(archive);
    private final String app;
    private final Set<Long> taken = new HashSet<>();
    private final List<Pipeline> pipelines = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();

    FozJobs(String app) {
        this.app = app;
    }

    /** Once every file has been seen, since a module may come after the pipelines that use it. */
    List<Job> jobs() {
        for (Pipeline pipeline : pipelines) {
            add(pipeline.entry, stages(pipeline.entry, pipeline.stages));
        }
        return jobs;
    }

    /** Keeps an entry for the pipelines that name it. */
    void index(FozEntry entry) {
        archive.add(entry);
    }

    /** The same, and a pipeline also becomes a job. */
    void take(FozEntry entry, byte[] stored) {
        index(entry);
        Tag tag = entry.tag();
        boolean isPipeline =
                tag == Tag.GRAPHICS_PIPELINE || tag == Tag.COMPUTE_PIPELINE || tag == Tag.RAYTRACING_PIPELINE;
        if (isPipeline && taken.add(entry.hash())) {
            try {
                List<StageInfo> stages = FozJson.stages(entry, entry.payload(() -> stored));
                if (stages.isEmpty() && tag == Tag.COMPUTE_PIPELINE) {
                    throw entry.damaged("it has no stage");
                }
                pipelines.add(new Pipeline(entry, stages));
            } catch (ShaderException e) {
                add(
                        entry,
                        List.of(BrokenStage.of(tag == Tag.COMPUTE_PIPELINE ? Stage.CS.label() : JobStage.UNKNOWN, e)));
            }
        }
    }

    private void add(FozEntry entry, List<JobStage> stages) {
        jobs.add(new Job(app, HexFormat.of().toHexDigits(entry.hash()), stages, state.pipeline(entry)));
    }

    private List<JobStage> stages(FozEntry pipeline, List<StageInfo> infos) {
        LinkedStages linked = pipeline.tag() == Tag.GRAPHICS_PIPELINE ? new LinkedStages(archive, pipeline) : null;
        List<JobStage> stages = new ArrayList<>(infos.size());
        Map<String, Integer> seen = new HashMap<>();
        for (StageInfo info : infos) {
            Optional<Stage> stage = Stage.ofVulkanBit(info.stageBit());
            String label = stage.isPresent() ? stage.get().label() : JobStage.UNKNOWN;
            int ordinal = seen.getOrDefault(label, 0) + 1;
            seen.put(label, ordinal);
            stages.add(stage(ordinal == 1 ? label : label + ordinal, stage, info, linked));
        }
        if (linked != null) {
            stages.forEach(linked::add);
        }
        return List.copyOf(stages);
    }

    private JobStage stage(String label, Optional<Stage> stage, StageInfo info, @Nullable LinkedStages linked) {
        try {
            if (stage.isEmpty()) {
                throw ShaderException.unsupported("shader stage 0x" + Integer.toHexString(info.stageBit()));
            }
            if (info.module() == 0) {
                throw ShaderException.unsupported("the stage was recorded without its code");
            }
            return new RecordedStage(
                    label, stage.get(), info, archive.require(Tag.SHADER_MODULE, info.module()), linked);
        } catch (ShaderException e) {
            return BrokenStage.of(label, e);
        }
    }

    private record RecordedStage(
            String label,
            Stage stage,
            StageInfo info,
            FozEntry module,
            @Nullable LinkedStages linked) implements JobStage {
        @Override
        public StageLinks links() {
            return linked == null ? StageLinks.NONE : linked.of(this);
        }

        @Override
        public long size() {
            // A word takes about two bytes as a varint.
            return 2 * Math.min(module.unpackedSize(), FozEntry.MAX_BYTES);
        }

        @Override
        public Fingerprint fingerprint() {
            Hasher hasher = module.hashInto(new Hasher())
                    .put(info.stageBit())
                    .put(info.entryPoint())
                    .put(info.subgroupSize());
            for (Map.Entry<Integer, Long> constant : info.specialization().entrySet()) {
                hasher.put(constant.getKey()).put(constant.getValue());
            }
            return hasher.finish();
        }

        @Override
        public StageInput load() {
            return new StageInput(
                    stage,
                    FozJson.module(module, module.payload()),
                    info.entryPoint(),
                    info.specialization(),
                    info.subgroupSize());
        }
    }
}
