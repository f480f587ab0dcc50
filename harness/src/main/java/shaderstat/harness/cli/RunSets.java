package shaderstat.harness.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.RunSelector;
import shaderstat.stats.history.Checkout;
import shaderstat.stats.history.RunHistory;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

/** The runs that one command made for several GPUs, each named {@code NAME@GPU}. */
final class RunSets {
    private RunSets() {}

    /** The GPUs of the set that {@code after} stands for; none if either side names a file or a single run. */
    static List<String> gpusToCompare(String before, String after, CommonOptions common) {
        if (!Files.exists(common.db()) || isFile(before) || isFile(after)) {
            return List.of();
        }
        try (Store store = Store.open(common.db(), common.catalogue())) {
            if (store.has(before) || store.has(after)) {
                return List.of();
            }
            List<StoredRun> runs = store.runs();
            RunSelector selector = RunSelector.parse(after);
            String name = selector == null
                    ? after
                    : new RunHistory(runs, null, Checkout.here())
                            .select(selector, RunHistory.Role.CHANGE, null)
                            .givenName();
            List<String> gpus = new ArrayList<>();
            for (StoredRun run : runs) {
                if (!run.info().name().equals(name) && run.info().givenName().equals(name)) {
                    gpus.add(run.info().compiler().gpuAsTyped());
                }
            }
            return gpus;
        }
    }

    private static boolean isFile(String reference) {
        return RunSelector.parse(reference) == null
                && Files.exists(Path.of(reference))
                && !Files.isDirectory(Path.of(reference));
    }
}
