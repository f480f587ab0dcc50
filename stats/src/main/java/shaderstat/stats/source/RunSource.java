package shaderstat.stats.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunSelector;
import shaderstat.stats.history.Checkout;
import shaderstat.stats.history.RunHistory;
import shaderstat.stats.history.RunHistory.Role;
import shaderstat.stats.importer.AppAlignment;
import shaderstat.stats.importer.StatisticsFile;
import shaderstat.stats.store.SharedResults;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

/** Loads runs by what the user typed: a statistics file, a run's name or a {@link RunSelector}. */
public final class RunSource {
    private final Path db;
    private final Catalogue catalogue;
    private final Consumer<String> warn;
    private final @Nullable String gpu;

    public RunSource(Path db, Catalogue catalogue, Consumer<String> warn) {
        this(db, catalogue, warn, null);
    }

    private RunSource(Path db, Catalogue catalogue, Consumer<String> warn, @Nullable String gpu) {
        this.db = db;
        this.catalogue = catalogue;
        this.warn = warn;
        this.gpu = gpu;
    }

    /** A source of this GPU's runs only, in which {@code NAME} also finds {@code NAME@gpu}. */
    public RunSource forGpu(String name) {
        return new RunSource(db, catalogue, warn, name);
    }

    public Run one(String reference) {
        return load(settle(reference, Role.ALONE, null), null, warn);
    }

    /** Loads both at once. A selector on one side stays within the GPU and back end of the other. */
    public RunPair pair(String beforeReference, String afterReference) {
        boolean beforeLeads = RunSelector.parse(afterReference) != null && RunSelector.parse(beforeReference) == null;
        Settled before = beforeLeads ? settle(beforeReference, Role.BASELINE, null) : null;
        Settled after = settle(afterReference, Role.CHANGE, before);
        return loadBoth(before != null ? before : settle(beforeReference, Role.BASELINE, after), after);
    }

    /** A file, or the exact name of a stored run. */
    private record Settled(String name, boolean isFile) {}

    private Settled settle(String reference, Role role, @Nullable Settled partner) {
        RunSelector selector = RunSelector.parse(reference);
        if (selector == null) {
            return isFile(reference) ? new Settled(reference, true) : new Settled(nameOnGpu(reference), false);
        }
        try (Store store = Store.open(db, catalogue)) {
            RunInfo other = partner == null || partner.isFile() ? null : store.info(partner.name());
            RunHistory history = new RunHistory(store.runs(), gpu, Checkout.here());
            return new Settled(history.select(selector, role, other).name(), false);
        }
    }

    private String nameOnGpu(String name) {
        if (gpu == null) {
            return name;
        }
        try (Store store = Store.open(db, catalogue)) {
            for (StoredRun run : store.runs()) {
                if (isNamedForGpu(run.info(), name, gpu)) {
                    return run.info().name();
                }
            }
            RunInfo info = store.info(name);
            if (!info.gpu().isEmpty() && !info.isOn(gpu)) {
                throw new InputException("run '" + name + "' is of " + info.gpu() + ", not of " + gpu);
            }
            return name;
        }
    }

    private static boolean isNamedForGpu(RunInfo run, String name, String gpu) {
        return run.name().startsWith(name + "@")
                && run.isOn(gpu)
                && run.isOn(run.name().substring(name.length() + 1));
    }

    /** What is spelled as a path is a file first, so that comparing files needs no database. A bare word is a run. */
    private boolean isFile(String reference) {
        Path path = Path.of(reference);
        boolean exists = Files.exists(path) && !Files.isDirectory(path);
        if (!Files.exists(db) && !exists) {
            throw new InputException("'" + reference + "' is not a statistics file, and there is no database " + db
                    + " to have such a run");
        }
        if (!exists || reference.contains(".") || path.getParent() != null || !Files.exists(db)) {
            return exists;
        }
        try (Store store = Store.open(db, catalogue)) {
            return !store.has(reference);
        }
    }

    private RunPair loadBoth(Settled before, Settled after) {
        SharedResults shared = before.isFile() || after.isFile() ? null : new SharedResults();
        // Held back, so that the two sides' warnings come in one order.
        List<String> afterWarnings = new ArrayList<>();
        CompletableFuture<Run> loading = CompletableFuture.supplyAsync(() -> load(after, shared, afterWarnings::add));
        Run beforeRun = load(before, shared, warn);
        Run afterRun;
        try {
            afterRun = loading.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        afterWarnings.forEach(warn);
        return AppAlignment.renamesAfter(beforeRun, afterRun)
                ? new RunPair(beforeRun, AppAlignment.align(afterRun, beforeRun))
                : new RunPair(AppAlignment.align(beforeRun, afterRun), afterRun);
    }

    private Run load(Settled settled, @Nullable SharedResults shared, Consumer<String> warnings) {
        if (settled.isFile()) {
            return StatisticsFile.read(Path.of(settled.name()), catalogue, warnings);
        }
        try (Store store = Store.open(db, catalogue)) {
            return store.run(settled.name(), shared);
        }
    }
}
