package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.reports.render.RunListing;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.history.Retention;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

@Command(
        name = "prune",
        description = {
            "Remove old runs and free their disk space.",
            "A run stays if any --keep option keeps it. Runs are counted separately for each back end, GPU and branch."
        },
        footer = {"", "Example:", "  shaderstat prune --keep-days 30 --keep-weekly 52 --yes"})
final class PruneCommand implements Callable<Integer> {
    private static final int KILOBYTE = 1000;

    @Parameters(paramLabel = "RUN", description = "Runs to remove by name, in place of a rule.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--keep-last", paramLabel = "N", description = "Keep the newest N runs.")
    private int last;

    @Option(names = "--keep-days", paramLabel = "N", description = "Keep the runs of the last N days.")
    private int days;

    @Option(names = "--keep-weekly", paramLabel = "N", description = "Keep each week's newest run, for N weeks.")
    private int weekly;

    @Option(names = "--keep-label", paramLabel = "TEXT", description = "Keep runs with this label; may be repeated.")
    private List<String> labels = new ArrayList<>();

    @Option(names = "--yes", description = "Remove them. Without it, they are only listed.")
    private boolean confirmed;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        try (Store store = Store.open(common.db(), common.catalogue())) {
            List<StoredRun> all = store.runs();
            List<StoredRun> doomed = choose(store, all);
            if (!doomed.isEmpty()) {
                common.out().print(RunListing.table(doomed));
                common.out().flush();
            }
            String count = doomed.size() + " of " + all.size() + " runs";
            if (!confirmed) {
                common.err().println("Would remove " + count + (doomed.isEmpty() ? "." : "; give --yes to do it."));
                return ExitCode.DONE;
            }
            long before = Files.size(common.db());
            store.remove(doomed.stream().map(run -> run.info().name()).toList());
            long freed = Math.max(0, before - Files.size(common.db()));
            common.err().println("Removed " + count + " and freed " + freed / KILOBYTE + " kB.");
        }
        return ExitCode.DONE;
    }

    private List<StoredRun> choose(Store store, List<StoredRun> all) {
        if (names.isEmpty()) {
            return new Retention(last, days, weekly, labels).expired(all, Instant.now());
        }
        if (last != 0 || days != 0 || weekly != 0 || !labels.isEmpty()) {
            throw new InputException("give either the runs to remove or --keep options, not both");
        }
        List<RunInfo> named = names.stream().map(store::info).toList();
        return all.stream().filter(run -> named.contains(run.info())).toList();
    }
}
