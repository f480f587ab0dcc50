package shaderstat.harness.registry;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.driver.DriverApi;
import shaderstat.harness.driver.DriverBackend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverOptions;
import shaderstat.harness.driver.DriverRuntime;
import shaderstat.stats.InputException;

/**
 * What the command line asks of a back end, which refuses what does not apply to it.
 *
 * @param sides one for a run, two for a comparison
 * @param defaultRev the revision of a side that names none
 * @param defaultMesa likewise its Mesa; null for the installed one
 */
public record BackendRequest(
        List<String> gpus,
        List<Side> sides,
        String defaultRev,
        @Nullable Path defaultMesa,
        DriverOptions driver,
        int threads,
        CacheFile cache,
        PrintWriter err) {
    /** For a back end of real drivers. */
    Backend openDrivers(DriverApi<?, ?> api) {
        List<DriverChoice> choices = new ArrayList<>();
        for (Side side : sides) {
            if (side.setsRevision()) {
                throw new InputException(
                        "revisions and --set are for the built-in compiler; set a driver's options with --env");
            }
            choices.add(driver.forSide(side.driver(), defaultMesa));
        }
        Consumer<String> output = driver.showsOutput() ? this::print : line -> {};
        return DriverBackend.open(api, gpus, choices, new DriverRuntime(driver.limits(), threads, cache, output));
    }

    /** The part of this request that is for these GPUs. */
    BackendRequest on(List<String> some, DriverOptions options) {
        return new BackendRequest(some, sides, defaultRev, defaultMesa, options, threads, cache, err);
    }

    BackendRequest with(List<Side> others) {
        return new BackendRequest(gpus, others, defaultRev, defaultMesa, driver, threads, cache, err);
    }

    private void print(String line) {
        err.println(line);
        err.flush();
    }

    /** What sets one side of a comparison apart. */
    public record Side(@Nullable String rev, List<String> settings, DriverChoice driver) {
        public boolean setsRevision() {
            return rev != null || !settings.isEmpty();
        }

        public boolean isEmpty() {
            return !setsRevision() && driver.equals(DriverChoice.NONE);
        }
    }
}
