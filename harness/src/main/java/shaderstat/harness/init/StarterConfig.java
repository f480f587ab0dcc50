package shaderstat.harness.init;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.stream.Collectors;
import shaderstat.stats.Resources;

/**
 * The commented {@code shaderstat.toml} with which a project starts.
 *
 * @param realDrivers whether the GPUs are to be asked through their drivers
 * @param sources the tables that say how its sources are compiled
 */
public record StarterConfig(
        List<String> corpus, List<String> exclude, List<String> gpus, boolean realDrivers, String db, String sources) {
    private static final List<String> DRIVER_GATES = List.of("Instrs>0.5%", "shader:Occupancy>0", "shader:Spills>0");

    /** Too few real edits spill to tell how well the model's estimates of that follow a driver. */
    private static final List<String> MODEL_GATES = List.of("Instrs>0.5%", "shader:Occupancy>0");

    public String text() {
        return Resources.text(StarterConfig.class, "starter.toml")
                .formatted(
                        array(corpus),
                        array(exclude),
                        array(gpus),
                        realDrivers ? "backend = \"vulkan\"" : "# backend = \"builtin\"",
                        quoted(db),
                        sources,
                        array(realDrivers ? DRIVER_GATES : MODEL_GATES));
    }

    static String array(List<String> values) {
        return values.stream().map(StarterConfig::quoted).collect(Collectors.joining(", ", "[", "]"));
    }

    /** JSON's escapes are a subset of TOML's. */
    private static String quoted(String value) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
    }
}
