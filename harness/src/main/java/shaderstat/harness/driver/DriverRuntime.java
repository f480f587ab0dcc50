package shaderstat.harness.driver;

import java.util.function.Consumer;
import shaderstat.corpus.process.Limits;
import shaderstat.harness.cache.CacheFile;

/**
 * How drivers are run. No result depends on it.
 *
 * @param output gets each line that a driver prints
 */
public record DriverRuntime(Limits limits, int threads, CacheFile cache, Consumer<String> output) {
    /** For a few compiles whose results are not kept. */
    public static DriverRuntime single() {
        return new DriverRuntime(Limits.DEFAULT, 1, CacheFile.none(), line -> {});
    }
}
