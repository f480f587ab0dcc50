package shaderstat.harness;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.stream.Collectors;
import shaderstat.stats.Resources;

/** The commented {@code shaderstat.toml} with which a project starts. */
public final class StarterConfig {
    private StarterConfig() {}

    public static String text(List<String> corpus, List<String> exclude, List<String> gpus, String db) {
        return Resources.text(StarterConfig.class, "starter.toml")
                .formatted(array(corpus), array(exclude), array(gpus), quoted(db));
    }

    private static String array(List<String> values) {
        return values.stream().map(StarterConfig::quoted).collect(Collectors.joining(", ", "[", "]"));
    }

    /** JSON's escapes are a subset of TOML's. */
    private static String quoted(String value) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
    }
}
