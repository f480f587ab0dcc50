package shaderstat.harness.runner;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;
import shaderstat.harness.cache.OutcomeCache;
import shaderstat.stats.InputException;
import shaderstat.stats.Status;

/**
 * The threads that compile. The calling thread looks after them: it shows progress, saves finished work to the cache,
 * and replaces a thread that hangs. All the state is guarded by this object's lock, which no compile holds.
 */
final class Workers {
    /** Also the most work that a kill can lose. */
    private static final long TICK_MILLIS = 200;

    private final Backend backend;
    private final List<Target> targets;
    private final OutcomeCache cache;
    private final Progress progress;

    private final Queue<Task> waiting = new ArrayDeque<>();
    private final List<Worker> workers = new ArrayList<>();
    /** Memory runs out on whichever thread asks next, so these get a second try with nothing beside them. */
    private final List<Task> outOfMemoryTasks = new ArrayList<>();

    private boolean secondTry;
    private boolean interrupted;
    private @Nullable Throwable fatal;

    Workers(Backend backend, OutcomeCache cache, Progress progress) {
        this.backend = backend;
        this.targets = backend.targets();
        this.cache = cache;
        this.progress = progress;
    }

    /** Gives each task the outcomes that it lacks. The largest start first, so that no core idles at the end. */
    synchronized void compile(List<Task> tasks, int threads) {
        tasks.sort((a, b) -> Long.compare(b.size, a.size));
        progress.start(tasks);
        Thread onInterrupt = new Thread(this::stopForExit);
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
            compileAll(tasks, threads);
            secondTry = true;
            compileAll(outOfMemoryTasks, 1);
        } finally {
            waiting.clear();
            cache.save();
            progress.finish();
            removeHook(onInterrupt);
        }
    }

    private void removeHook(Thread onInterrupt) {
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException exiting) {
            // Ctrl-C came as the last compiles ended, and may be what ended them.
            interrupted = true;
            waitForWorkers();
        }
    }

    private void compileAll(List<Task> tasks, int threads) {
        waiting.addAll(tasks);
        for (int i = Math.min(threads, tasks.size()); i > 0; i--) {
            startWorker();
        }
        waitForWorkers();
        if (fatal instanceof Error e) {
            throw e;
        }
        if (fatal instanceof RuntimeException e) {
            throw e;
        }
    }

    /** After Ctrl-C this never returns, so that half a run is never recorded. */
    private void waitForWorkers() {
        while (interrupted || (fatal == null && !workers.isEmpty())) {
            try {
                wait(TICK_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted while compiling", e);
            }
            tick();
        }
    }

    private void tick() {
        try {
            cache.save();
            replaceHungWorkers();
            progress.show();
        } catch (OutOfMemoryError e) {
            // A shader has filled the heap and is about to fail for it. The next tick will have room.
        }
    }

    private void startWorker() {
        Worker worker = new Worker();
        workers.add(worker);
        CompilerThread.start(worker);
    }

    /**
     * Back ends bound their own work. This catches what slips past them, such as an endless loop in a pass that is
     * being written. A thread cannot be stopped, so it is abandoned. Ticks are counted, not time, since a suspended
     * process has not hung.
     */
    private void replaceHungWorkers() {
        for (Worker worker : List.copyOf(workers)) {
            Task task = worker.task;
            if (task != null
                    && ++worker.ticks * TICK_MILLIS > backend.patience().toMillis() * worker.wanted.size()) {
                String reason = "no result after " + backend.patience().toSeconds() + " s";
                settle(task, Collections.nCopies(worker.wanted.size(), Outcome.failure(Status.TIMEOUT, reason)));
                workers.remove(worker);
                startWorker();
            }
        }
    }

    private void stopForExit() {
        synchronized (this) {
            interrupted = true;
            waiting.clear();
            cache.save();
            progress.finish();
        }
        backend.close();
    }

    private void settle(Task task, List<Outcome> outcomes) {
        int next = 0;
        for (int target = 0; target < targets.size(); target++) {
            if (task.lacks(target)) {
                Outcome outcome = outcomes.get(next++);
                if (!isCachedAlready(task, outcome, target)) {
                    cache.add(targets.get(target).key(), task.key, outcome);
                }
                task.settle(target, outcome);
            }
        }
        progress.done(task);
    }

    /** Whether the outcome also holds for an earlier target with the same key, whose entry then serves both. */
    private boolean isCachedAlready(Task task, Outcome outcome, int target) {
        for (int earlier = 0; earlier < target; earlier++) {
            Target other = targets.get(earlier);
            if (task.has(earlier) && other.key().equals(targets.get(target).key()) && outcome.holdsFor(other)) {
                return true;
            }
        }
        return false;
    }

    private final class Worker implements Runnable {
        private @Nullable Task task;
        private List<Target> wanted = List.of();
        private long ticks;

        @Override
        public void run() {
            try {
                for (Task next = take(); next != null; next = take()) {
                    attempt(next);
                }
            } catch (RuntimeException | Error e) {
                synchronized (Workers.this) {
                    fatal = e;
                    Workers.this.notifyAll();
                }
            }
        }

        private @Nullable Task take() {
            synchronized (Workers.this) {
                task = workers.contains(this) ? waiting.poll() : null;
                ticks = 0;
                if (task == null) {
                    workers.remove(this);
                    Workers.this.notifyAll();
                } else {
                    wanted = task.lacking(targets);
                }
                return task;
            }
        }

        private void attempt(Task next) {
            try {
                deliver(next, backend.compile(next.part, wanted), false);
            } catch (InputException e) {
                throw e;
            } catch (RuntimeException | AssertionError | VirtualMachineError e) {
                deliver(next, Collections.nCopies(wanted.size(), Outcome.of(e)), e instanceof OutOfMemoryError);
            }
        }

        private void deliver(Task done, List<Outcome> outcomes, boolean outOfMemory) {
            synchronized (Workers.this) {
                task = null;
                if (interrupted || !workers.contains(this)) {
                    return;
                }
                if (outOfMemory && !secondTry) {
                    outOfMemoryTasks.add(done);
                } else {
                    settle(done, outcomes);
                }
            }
        }
    }
}
