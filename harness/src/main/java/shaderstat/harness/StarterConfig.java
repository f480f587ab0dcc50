package shaderstat.harness;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The commented {@code shaderstat.toml} with which a project starts. */
public final class StarterConfig {
    private StarterConfig() {}

    public static String text(List<String> corpus, List<String> exclude, List<String> gpus, String db)
            throws IOException {
        try (InputStream in = Objects.requireNonNull(StarterConfig.class.getResourceAsStream("starter.toml"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .formatted(array(corpus), array(exclude), array(gpus), quoted(db));
        }
    }

    private static String array(List<String> values) {
        return values.stream().map(StarterConfig::quoted).collect(Collectors.joining(", ", "[", "]"));
    }

    /** JSON's escapes are a subset of TOML's. */
    private static String quoted(String value) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
    }
}
