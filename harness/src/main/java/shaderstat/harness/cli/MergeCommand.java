package shaderstat.harness.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.stats.Run;
import shaderstat.stats.history.ShardMerge;
import shaderstat.stats.store.Store;

@Command(
        name = "merge",
        description = "Join the shards of a run into one run.",
        footer = {"", "Example:", "  shaderstat merge shard-*.db --db history.db"})
final class MergeCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "SHARD.db", description = "Databases written by run --shard.")
    private List<Path> shards;

    @Option(names = "--name", paramLabel = "NAME", description = "The run's name (default: the shards' own).")
    private @Nullable String name;

    @Option(names = "--replace", description = "Replace a run of the same name.")
    private boolean replace;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        List<Run> runs = ShardMerge.merge(shards, name, common.catalogue());
        try (Store store = Store.create(common.db(), common.catalogue())) {
            store.addAll(runs, replace);
        }
        for (Run run : runs) {
            common.err()
                    .println("Merged " + run.table().size() + " shaders as '"
                            + run.info().name() + "'.");
        }
        return ExitCode.DONE;
    }
}
