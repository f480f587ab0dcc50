package shaderstat.harness.runner;

import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;

/** Starts threads on which the built-in compiler can run. */
public final class CompilerThread {
    /** Passes recurse over nested control flow and chains of values. Only the pages touched are ever committed. */
    private static final long STACK_BYTES = 256L << 20;

    private CompilerThread() {}

    /** The thread does not keep the process alive. */
    public static void start(Runnable work) {
        Thread thread = new Thread(null, work, "compiler", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }

    /** The results in order, worked out on a thread for each core. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
        List<CompletableFuture<R>> results = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), waiting::add))
                .toList();
        for (int i = Math.min(items.size(), Runtime.getRuntime().availableProcessors()); i > 0; i--) {
            start(() ->
                    Stream.generate(waiting::poll).takeWhile(Objects::nonNull).forEach(Runnable::run));
        }
        return results.stream().map(CompletableFuture::join).toList();
    }
}
