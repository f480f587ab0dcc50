package shaderstat.harness.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.RunInfo;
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
            String name =
                    selector == null ? after : stem(new RunHistory(runs, null, Checkout.here()).select(selector, null));
            List<String> gpus = new ArrayList<>();
            for (StoredRun run : runs) {
                if (!run.info().name().equals(name) && stem(run.info()).equals(name)) {
                    gpus.add(run.info().compiler().gpuAsTyped());
                }
            }
            return gpus;
        }
    }

    /** An earlier comparison for other GPUs has runs under other names, which a stem would still find. */
    static void removeLeftovers(List<String> stems, List<String> current, Store store) {
        List<String> leftovers = new ArrayList<>();
        for (StoredRun stored : store.runs()) {
            RunInfo run = stored.info();
            if (run.origin().labels().contains(RunInfo.Origin.SCRATCH)
                    && stems.contains(stem(run))
                    && !current.contains(run.name())) {
                leftovers.add(run.name());
            }
        }
        if (!leftovers.isEmpty()) {
            store.remove(leftovers);
        }
    }

    /** The name that the user gave: the run's own, less the GPU that was added to it. */
    private static String stem(RunInfo run) {
        String suffix = "@" + run.gpu();
        return run.name().endsWith(suffix)
                ? run.name().substring(0, run.name().length() - suffix.length())
                : run.name();
    }

    private static boolean isFile(String reference) {
        return RunSelector.parse(reference) == null
                && Files.exists(Path.of(reference))
                && !Files.isDirectory(Path.of(reference));
    }
}
