package shaderstat.harness.driver;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.corpus.process.Limits;
import shaderstat.stats.InputException;

/** The options of a real driver, as a Picocli mixin. */
public final class DriverOptions {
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

    /** These options, overridden by those of one side. */
    public DriverChoice forSide(DriverChoice side) {
        Map<String, String> all = new LinkedHashMap<>(variables);
        all.putAll(side.variables());
        if (all.containsKey("")) {
            throw new InputException("--env needs a name before the '='");
        }
        return new DriverChoice(side.icd() != null ? side.icd() : icd, shim, all);
    }

    public Limits limits() {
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
