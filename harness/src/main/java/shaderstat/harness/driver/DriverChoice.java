package shaderstat.harness.driver;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which build of a driver to load, and with which variables. What is null is left to be found.
 *
 * @param mesa a folder that {@link MesaBuild} can read
 * @param icd a Vulkan driver's manifest
 */
public record DriverChoice(
        @Nullable Path mesa, @Nullable Path icd, @Nullable Path shim, Map<String, String> variables) {
    public static final DriverChoice NONE = new DriverChoice(null, null, null, Map.of());
}
