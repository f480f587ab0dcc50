package shaderstat.harness.cli;

import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import shaderstat.reports.render.RunListing;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

@Command(
        name = "runs",
        description = "List the stored runs, or say what one of them was.",
        footer = {"", "Example:", "  shaderstat runs", "  shaderstat runs branch:main"})
final class RunsCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "A run's name, or a selector such as latest.")
    private @Nullable String run;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        if (run != null) {
            common.out().print(RunListing.describe(common.runs().one(run)));
            return ExitCode.DONE;
        }
        List<StoredRun> runs = Files.exists(common.db()) ? storedRuns() : List.of();
        if (runs.isEmpty()) {
            common.err().println("There are no runs in " + common.db() + ".");
        } else {
            common.out().print(RunListing.table(runs));
        }
        return ExitCode.DONE;
    }

    private List<StoredRun> storedRuns() {
        try (Store store = Store.open(common.db(), common.catalogue())) {
            return store.runs();
        }
    }
}
