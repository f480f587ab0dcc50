package shaderstat.harness.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.runner.Progress;
import shaderstat.harness.runner.Runner;
import shaderstat.stats.InputException;

/** How the compiling is done. No result depends on these. */
final class RunnerOptions {
    private static final int MAX_THREADS = 1024;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "Compile this many shaders at once (default: one for each core).")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--no-cache", description = "Neither read nor write the cache of results.")
    private boolean noCache;

    private @Nullable CacheFile cache;

    int threads() {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new InputException("-j takes a number from 1 to " + MAX_THREADS + ", not " + threads);
        }
        return threads;
    }

    void bypassCache() {
        cache = CacheFile.none();
    }

    CacheFile cache(CommonOptions common) {
        if (cache == null) {
            cache = noCache ? CacheFile.none() : CacheFile.beside(common.db(), common::warn);
        }
        return cache;
    }

    Runner runner(CommonOptions common) {
        return new Runner(threads(), cache(common), Progress.on(common.err()), common.catalogue());
    }
}
