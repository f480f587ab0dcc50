package shaderstat.corpus.fossilize;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.fossilize.FozJson.StageInfo;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.BrokenStage;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.corpus.job.StageInput;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** Makes a job of each pipeline of a Fossilize archive. No module is inflated until its stage is loaded. */
public final class FozJobs implements FozArchive.Visitor {
    private record Pipeline(FozEntry entry, List<StageInfo> stages) {}

    private final FozArchive archive;
    private final FozState state;
    private final String app;
    private final List<Pipeline> pipelines = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();

    private FozJobs(FozArchive archive, String app) {
        this.archive = archive;
        this.state = new FozState(archive);
        this.app = app;
    }

    public static List<Job> scan(FozArchive archive, String app, List<String> warnings) throws IOException {
        FozJobs found = new FozJobs(archive, app);
        archive.index(found, warnings);
        // A module may come after the pipelines that use it.
        for (Pipeline pipeline : found.pipelines) {
            found.add(pipeline.entry, found.stages(pipeline.stages));
        }
        return found.jobs;
    }

    @Override
    public void visit(FozEntry entry, byte[] stored) {
        Tag tag = entry.tag();
        if (tag == Tag.GRAPHICS_PIPELINE || tag == Tag.COMPUTE_PIPELINE || tag == Tag.RAYTRACING_PIPELINE) {
            try {
                List<StageInfo> stages = FozJson.stages(entry, entry.unpack(stored));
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

    private List<JobStage> stages(List<StageInfo> infos) {
        List<JobStage> stages = new ArrayList<>(infos.size());
        Map<String, Integer> seen = new HashMap<>();
        for (StageInfo info : infos) {
            Optional<Stage> stage = Stage.ofVulkanBit(info.stageBit());
            String label = stage.isPresent() ? stage.get().label() : JobStage.UNKNOWN;
            int ordinal = seen.getOrDefault(label, 0) + 1;
            seen.put(label, ordinal);
            stages.add(stage(ordinal == 1 ? label : label + ordinal, stage, info));
        }
        return List.copyOf(stages);
    }

    private JobStage stage(String label, Optional<Stage> stage, StageInfo info) {
        try {
            if (stage.isEmpty()) {
                throw ShaderException.unsupported("shader stage 0x" + Integer.toHexString(info.stageBit()));
            }
            if (info.module() == 0) {
                throw ShaderException.unsupported("the stage was recorded without its code");
            }
            return new RecordedStage(
                    label, stage.get(), info, archive, archive.require(Tag.SHADER_MODULE, info.module()));
        } catch (ShaderException e) {
            return BrokenStage.of(label, e);
        }
    }

    private record RecordedStage(String label, Stage stage, StageInfo info, FozArchive archive, FozEntry module)
            implements JobStage {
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
                    FozJson.module(module, archive.payload(module)),
                    info.entryPoint(),
                    info.specialization(),
                    info.subgroupSize());
        }
    }
}
