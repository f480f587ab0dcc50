package shaderstat.harness.vulkan.pool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import shaderstat.harness.vulkan.child.Reply;
import shaderstat.harness.vulkan.device.VulkanException;
import shaderstat.harness.vulkan.recipe.Recipe;

/** Children that share one environment: as many as there are threads compiling at once, started when first needed. */
public final class DriverPool implements AutoCloseable {
    private static final int WATCH_MILLIS = 40;

    private final Map<String, String> environment;
    private final Limits limits;
    private final Set<Child> living = ConcurrentHashMap.newKeySet();
    private final Queue<Child> idle = new ConcurrentLinkedQueue<>();

    /** Its one thread also starts the children, since each dies with the thread that started it. */
    private final ScheduledThreadPoolExecutor watchdog = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "driver watchdog");
        thread.setDaemon(true);
        return thread;
    });

    public DriverPool(Map<String, String> environment, Limits limits) {
        this.environment = environment;
        this.limits = limits;
        var unused = watchdog.scheduleWithFixedDelay(this::inspect, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    }

    /**
     * Starts children side by side, which stay for later, and returns what the first one found.
     *
     * @throws VulkanException if they cannot open a device
     */
    public Reply.Ready start(int count) {
        List<Child> children = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            children.add(spawn());
        }
        List<Reply.Ready> greetings = new ArrayList<>();
        for (Child child : children) {
            greetings.add(greet(child));
            idle.add(child);
        }
        return greetings.get(0);
    }

    /**
     * A crash is blamed on a pipeline only if it happens in a fresh child, as an earlier pipeline may have corrupted
     * the heap.
     *
     * @param vetNewChild sees what a new child has loaded before it compiles, and may throw
     * @throws VulkanException if a new child cannot open a device
     */
    public Reply compile(Recipe recipe, Consumer<Reply.Ready> vetNewChild) throws ChildFailure {
        Child used = idle.poll();
        if (used != null) {
            try {
                return compileIn(used, recipe);
            } catch (ChildFailure death) {
                if (death.kind() != ChildFailure.Kind.CRASH || used.isFresh()) {
                    throw death;
                }
            }
        }
        Child fresh = spawn();
        vetNewChild.accept(greet(fresh));
        return compileIn(fresh, recipe);
    }

    @Override
    public void close() {
        List<Child> dismissed = new ArrayList<>();
        for (Child child = idle.poll(); child != null; child = idle.poll()) {
            child.dismiss();
            dismissed.add(child);
        }
        for (Child child : dismissed) {
            child.awaitExit();
        }
        for (Child child : living) {
            retire(child);
        }
        watchdog.shutdownNow();
    }

    private Reply compileIn(Child child, Recipe recipe) throws ChildFailure {
        boolean reusable = false;
        try {
            Reply reply = child.compile(recipe);
            reusable = !child.isWornOut();
            return reply;
        } finally {
            if (reusable) {
                idle.add(child);
            } else {
                retire(child);
            }
        }
    }

    private Child spawn() {
        return CompletableFuture.supplyAsync(this::startHere, watchdog).join();
    }

    private Child startHere() {
        try {
            Child child = new Child(environment, limits);
            living.add(child);
            return child;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Reply.Ready greet(Child child) {
        String failure;
        try {
            Reply greeting = child.greeting();
            if (greeting instanceof Reply.Ready ready) {
                return ready;
            }
            failure = ((Reply.Refused) greeting).reason();
        } catch (ChildFailure death) {
            failure = death.reason();
        }
        retire(child);
        throw new VulkanException(failure);
    }

    private void retire(Child child) {
        child.end();
        living.remove(child);
    }

    private void inspect() {
        for (Child child : living) {
            child.inspect(WATCH_MILLIS);
        }
    }
}
