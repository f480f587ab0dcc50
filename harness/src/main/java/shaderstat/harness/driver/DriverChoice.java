package shaderstat.harness.driver;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which build of a driver to load, and with which variables. What is null is left to be found. */
public record DriverChoice(@Nullable Path icd, @Nullable Path shim, Map<String, String> variables) {
    public static final DriverChoice NONE = new DriverChoice(null, null, Map.of());
}
