package shaderstat.harness.runner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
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
        List<RunTable> tables = new ArrayList<>();
        for (Rows table : rows) {
            tables.add(table.build(catalogue));
        }
        return new Results(tables, todo.size(), tasks.size() - todo.size());
    }

    private static Rows plan(Backend backend, Request request, Map<Fingerprint, Task> tasks) {
        Rows rows = new Rows(request.target(), backend.keepsDriverNames());
        int targets = backend.targets().size();
        for (Job job : request.jobs()) {
            for (Job part : backend.split(job, request.target())) {
                Fingerprint key = part.fingerprint();
                Task task = tasks.get(key);
                if (task == null) {
                    task = new Task(part, targets);
                    tasks.put(key, task);
                }
                task.want(request.target());
                rows.add(part, task);
            }
        }
        return rows;
    }

    private void takeFromCache(List<Target> targets, Map<Fingerprint, Task> tasks) {
        Set<Fingerprint> read = new HashSet<>();
        for (Target first : targets) {
            if (!read.add(first.key())) {
                continue;
            }
            cache.read(first.key(), (job, outcome) -> {
                Task task = tasks.get(job);
                for (int i = 0; task != null && i < targets.size(); i++) {
                    Target target = targets.get(i);
                    if (task.lacks(i) && target.key().equals(first.key()) && outcome.holdsFor(target)) {
                        task.settle(i, outcome);
                    }
                }
            });
        }
    }
}
