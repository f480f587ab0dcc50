package shaderstat.harness.runner;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.Job;
import shaderstat.stats.RunInfo;

/**
 * The part of a corpus that a command compiles.
 *
 * @param only null for every shader
 */
public record CorpusPart(RunInfo.Shard shard, @Nullable ChosenShaders only) {
    public static final CorpusPart WHOLE = new CorpusPart(RunInfo.Shard.WHOLE, null);

    /** Its jobs of each state of a corpus. */
    List<List<Job>> of(List<List<Job>> states) {
        return Shards.select(only == null ? states : only.select(states), shard);
    }

    RunInfo.Origin mark(RunInfo.Origin origin) {
        return only == null ? origin : origin.withLabels(List.of(RunInfo.Origin.PARTIAL));
    }
}
