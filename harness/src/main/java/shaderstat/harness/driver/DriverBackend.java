package shaderstat.harness.driver;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.process.Limits;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;
import shaderstat.ir.ShaderException;

/** Compiles with real drivers, one for each target. */
public final class DriverBackend implements Backend {
    /** Started before it is known how much work there is; any more start when a thread needs one. */
    private static final int EARLY_CHILDREN = 2;

    private final DriverApi<?, ?> api;
    private final Limits limits;
    private final List<Target> targets = new ArrayList<>();

    /** Two sides with the same settings share one. */
    private final Map<Fingerprint, Share> drivers = new HashMap<>();

    private final List<CompletableFuture<? extends Driver<?, ?>>> opened = new ArrayList<>();

    /** A driver reports the same few lists of statistics over and over, and rows are to share them. */
    private final List<List<Executable.Field>> fieldLists = new ArrayList<>();

    /** A driver, and how many more of its processes may be at work. */
    private record Share(Driver<?, ?> driver, Semaphore processes) {
        boolean take(boolean waits) {
            if (!waits) {
                return processes.tryAcquire();
            }
            processes.acquireUninterruptibly();
            return true;
        }
    }

    private DriverBackend(DriverApi<?, ?> api, Limits limits) {
        this.api = api;
        this.limits = limits;
    }

    /** A back end with a target for each side of each GPU. The drivers start side by side. */
    public static Backend open(
            DriverApi<?, ?> api, List<String> gpus, List<DriverChoice> sides, DriverRuntime runtime) {
        List<DriverSettings> wanted = new ArrayList<>();
        for (String gpu : gpus) {
            sides.forEach(side -> wanted.add(DriverSettings.of(gpu, side)));
        }
        List<DriverSettings> distinct = wanted.stream().distinct().toList();
        int children = distinct.size() == 1 ? Math.min(runtime.threads(), EARLY_CHILDREN) : 1;
        // Otherwise every driver would come to have a process for every thread, at 100 MB or more each.
        int share = Math.max(EARLY_CHILDREN, 2 * runtime.threads() / distinct.size());
        DriverBackend backend = new DriverBackend(api, runtime.limits());
        for (DriverSettings settings : distinct) {
            backend.opened.add(CompletableFuture.supplyAsync(
                    () -> Driver.open(api, settings, runtime, children),
                    task -> new Thread(task, "open a driver").start()));
        }
        try {
            for (DriverSettings settings : wanted) {
                Driver<?, ?> driver =
                        backend.opened.get(distinct.indexOf(settings)).join();
                Target target = driver.target();
                backend.targets.add(target);
                backend.drivers.putIfAbsent(target.key(), new Share(driver, new Semaphore(share, true)));
            }
            return backend;
        } catch (CompletionException e) {
            backend.close();
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public List<Target> targets() {
        return targets;
    }

    @Override
    public boolean keepsDriverNames() {
        return api.keepsDriverNames();
    }

    @Override
    public List<Job> split(Job job) {
        return api.split(job);
    }

    @Override
    public List<Outcome> compile(Job job, List<Target> wanted) {
        Outcome[] outcomes = new Outcome[wanted.size()];
        // First on the drivers that have a process to spare, and then on the rest, waiting for each.
        for (boolean waits : new boolean[] {false, true}) {
            for (int i = 0; i < outcomes.length; i++) {
                Share slot = Objects.requireNonNull(drivers.get(wanted.get(i).key()));
                if (outcomes[i] == null && slot.take(waits)) {
                    try {
                        outcomes[i] = compile(job, slot.driver());
                    } finally {
                        slot.processes().release();
                    }
                }
            }
        }
        return List.of(outcomes);
    }

    /** The pool enforces the real limit, which may be spent twice, with a child's start before each. */
    @Override
    public Duration patience() {
        return Duration.ofSeconds(limits.seconds()).plusMinutes(2).multipliedBy(4);
    }

    @Override
    public void close() {
        for (CompletableFuture<? extends Driver<?, ?>> driver : opened) {
            driver.thenAccept(Driver::close).exceptionally(neverOpened -> null).join();
        }
    }

    private Outcome compile(Job job, Driver<?, ?> driver) {
        try {
            List<Executable> rows = new ArrayList<>();
            driver.compile(job, false).forEach((stage, made) -> rows.add(row(stage, made)));
            return Outcome.ok(rows);
        } catch (DriverRefusal e) {
            return e.outcome();
        } catch (ShaderException e) {
            return Outcome.of(e);
        }
    }

    private Executable row(String stage, DriverExecutable made) {
        Map<String, Number> statistics = made.statistics();
        long[] values = new long[statistics.size()];
        int next = 0;
        for (Number value : statistics.values()) {
            values[next++] = value instanceof Double real ? Double.doubleToRawLongBits(real) : value.longValue();
        }
        return new Executable(stage, made.note(), fields(statistics), values);
    }

    private synchronized List<Executable.Field> fields(Map<String, Number> statistics) {
        for (List<Executable.Field> known : fieldLists) {
            if (describe(known, statistics)) {
                return known;
            }
        }
        List<Executable.Field> fields = new ArrayList<>();
        for (Map.Entry<String, Number> statistic : statistics.entrySet()) {
            fields.add(new Executable.Field(statistic.getKey(), statistic.getValue() instanceof Double));
        }
        fieldLists.add(fields);
        return fields;
    }

    private static boolean describe(List<Executable.Field> fields, Map<String, Number> statistics) {
        if (fields.size() != statistics.size()) {
            return false;
        }
        int next = 0;
        for (Map.Entry<String, Number> statistic : statistics.entrySet()) {
            Executable.Field field = fields.get(next++);
            if (!field.statistic().equals(statistic.getKey())
                    || field.real() != statistic.getValue() instanceof Double) {
                return false;
            }
        }
        return true;
    }
}
