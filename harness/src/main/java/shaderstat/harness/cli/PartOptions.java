package shaderstat.harness.cli;

import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.harness.runner.CorpusPart;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/** The part of its corpus that a run covers. */
final class PartOptions {
    private static final int MAX_SHARDS = 10_000;

    @Option(names = "--shard", paramLabel = "I/N", description = "Compile only part I of N, counted from 1.")
    private String shard = "1/1";

    @Mixin
    private OnlyOption only;

    CorpusPart part(CommonOptions common) throws IOException {
        return new CorpusPart(shard(), only.chosen(common));
    }

    private RunInfo.Shard shard() {
        int slash = shard.indexOf('/');
        try {
            int count = Integer.parseInt(shard.substring(slash + 1));
            if (count > MAX_SHARDS) {
                throw new InputException("--shard " + shard + " is past the limit of " + MAX_SHARDS + " shards");
            }
            return new RunInfo.Shard(Integer.parseInt(shard.substring(0, Math.max(slash, 0))), count);
        } catch (NumberFormatException e) {
            throw new InputException("--shard takes I/N, such as 1/4, not '" + shard + "'");
        }
    }
}
