package shaderstat.harness.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverOptions;

/**
 * What the command line asks of a back end, which refuses what does not apply to it.
 *
 * @param sides one for a run, two for a comparison
 * @param defaultRev the revision of a side that names none
 */
public record BackendRequest(
        List<String> gpus, List<Side> sides, String defaultRev, DriverOptions driver, int threads, CacheFile cache) {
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
