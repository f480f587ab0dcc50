package shaderstat.harness.runner;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.cache.OutcomeCache;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;

/** Turns jobs into tables of results: finds the distinct work, takes what the cache has, and compiles the rest. */
public final class Runner {
    private final int threads;
    private final OutcomeCache cache;
    private final Progress progress;
    private final Catalogue catalogue;

    /** Asks for a table of these jobs under the back end's target of this index. */
    public record Request(List<Job> jobs, int target) {}

    /**
     * A table for each request, in order.
     *
     * @param compiled how many distinct pieces of work went to the back end
     * @param cached how many the cache answered in full
     */
    public record Results(List<RunTable> tables, int compiled, int cached) {}

    public Runner(int threads, CacheFile cache, Progress progress, Catalogue catalogue) {
        this.threads = threads;
        this.cache = new OutcomeCache(cache);
        this.progress = progress;
        this.catalogue = catalogue;
    }

    /** Runs the jobs under each of the back end's targets. */
    public Results runAll(Backend backend, List<Job> jobs) {
        List<Request> requests = new ArrayList<>();
        for (int target = 0; target < backend.targets().size(); target++) {
            requests.add(new Request(jobs, target));
        }
        return run(backend, requests);
    }

    public Results run(Backend backend, List<Request> requests) {
        List<Target> targets = backend.targets();
        Map<Fingerprint, Task> tasks = new HashMap<>();
        List<Rows> rows = new ArrayList<>();
        for (Request request : requests) {
            rows.add(plan(backend, request, tasks));
        }
        takeFromCache(targets, tasks);
        List<Task> todo = new ArrayList<>();
        for (Task task : tasks.values()) {
            if (!task.isDone()) {
                todo.add(task);
            }
        }
        if (!todo.isEmpty()) {
            new Workers(backend, cache, progress).compile(todo, threads);
        }
        List<RunTable> tables =
                rows.parallelStream().map(table -> table.build(catalogue)).toList();
        return new Results(tables, todo.size(), tasks.size() - todo.size());
    }

    private static Rows plan(Backend backend, Request request, Map<Fingerprint, Task> tasks) {
        Rows rows = new Rows(request.target(), backend.keepsDriverNames());
        int targets = backend.targets().size();
        List<Job> parts = new ArrayList<>(request.jobs().size());
        for (Job job : request.jobs()) {
            parts.addAll(backend.split(job, request.target()));
        }
        // A pipeline's fingerprint takes a reading of its state.
        Fingerprint[] keys = new Fingerprint[parts.size()];
        Arrays.parallelSetAll(keys, i -> parts.get(i).fingerprint());
        for (int i = 0; i < keys.length; i++) {
            Task task = tasks.get(keys[i]);
            if (task == null) {
                task = new Task(parts.get(i), keys[i], targets);
                tasks.put(keys[i], task);
            }
            task.want(request.target());
            rows.add(parts.get(i), task);
        }
        return rows;
    }

    private void takeFromCache(List<Target> targets, Map<Fingerprint, Task> tasks) {
        // Outcomes share a few lists of conditions, so each list is judged once.
        IdentityHashMap<Object, BitSet> holding = new IdentityHashMap<>();
        Set<Fingerprint> read = new HashSet<>();
        for (Target first : targets) {
            if (!read.add(first.key())) {
                continue;
            }
            cache.read(first.key(), (job, outcome) -> {
                Task task = tasks.get(job);
                if (task == null) {
                    return;
                }
                BitSet holds = holding.computeIfAbsent(outcome.conditions(), unused -> holdsFor(outcome, targets));
                for (int i = holds.nextSetBit(0); i >= 0; i = holds.nextSetBit(i + 1)) {
                    if (task.lacks(i) && targets.get(i).key().equals(first.key())) {
                        task.settle(i, outcome);
                    }
                }
            });
        }
    }

    private static BitSet holdsFor(Outcome outcome, List<Target> targets) {
        BitSet holds = new BitSet();
        for (int i = 0; i < targets.size(); i++) {
            holds.set(i, outcome.holdsFor(targets.get(i)));
        }
        return holds;
    }
}
