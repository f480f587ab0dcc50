package shaderstat.harness.vulkan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.corpus.process.Limits;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.cache.CacheFile;
import shaderstat.stats.InputException;

/** The options of {@code --backend vulkan}, as a Picocli mixin. */
public final class VulkanOptions {
    /**
     * One target: a GPU, and what sets this side of a comparison apart.
     *
     * @param icdOverride replaces {@code --icd}
     * @param extraEnv is added to {@code --env}
     */
    public record Setup(String gpu, @Nullable Path icdOverride, Map<String, String> extraEnv) {}

    @Option(
            names = "--icd",
            paramLabel = "FILE",
            description = "The JSON manifest of a driver build (default: the installed driver).")
    private @Nullable Path icd;

    @Option(
            names = "--drm-shim",
            paramLabel = "FILE",
            description = "A Mesa drm-shim library that stands in for the GPU.")
    private @Nullable Path shim;

    @Option(
            names = "--env",
            paramLabel = "KEY=VALUE",
            description = "A variable for the driver, such as ACO_DEBUG=nosched.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--driver-timeout",
            paramLabel = "SECONDS",
            description = "The driver's time for one pipeline (default: 60).")
    private @Nullable Integer seconds;

    @Option(
            names = "--driver-memory",
            paramLabel = "MIB",
            description = "The memory of each driver process (default: 2048).")
    private @Nullable Integer mebibytes;

    public boolean isSet() {
        return icd != null || shim != null || !variables.isEmpty() || seconds != null || mebibytes != null;
    }

    /** A back end with a target for each setup, in order. */
    public Backend open(List<Setup> setups, int threads, CacheFile cache) {
        List<DriverSettings> settings = new ArrayList<>();
        for (Setup setup : setups) {
            Map<String, String> all = DriverSettings.inherited(System.getenv());
            all.putAll(variables);
            all.putAll(setup.extraEnv());
            if (all.containsKey("")) {
                throw new InputException("--env needs a name before the '='");
            }
            Path manifest = setup.icdOverride() != null ? setup.icdOverride() : icd;
            settings.add(new DriverSettings(setup.gpu().toLowerCase(Locale.ROOT), manifest, shim, all));
        }
        return new VulkanBackend(settings, limits(), threads, cache);
    }

    private Limits limits() {
        return new Limits(
                atLeast(1, seconds, Limits.DEFAULT.seconds(), "--driver-timeout"),
                atLeast(Limits.MIN_MEBIBYTES, mebibytes, Limits.DEFAULT.mebibytes(), "--driver-memory"));
    }

    private static int atLeast(int least, @Nullable Integer given, int otherwise, String option) {
        if (given != null && given < least) {
            throw new InputException(option + " must be at least " + least + ", not " + given);
        }
        return given != null ? given : otherwise;
    }
}
