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
            names = "--mesa",
            paramLabel = "DIR",
            description =
                    "The Mesa to use: a meson build folder, an install prefix or an unpacked root file system (default: $SHADERSTAT_MESA, or mesa in shaderstat.toml, or the installed one).")
    private @Nullable Path mesa;

    @Option(
            names = "--icd",
            paramLabel = "FILE",
            description = "The JSON manifest of a driver build (default: the installed driver).")
    private @Nullable Path icd;

    @Option(
            names = "--drm-shim",
            paramLabel = "FILE",
            description = "The library that stands in for the GPU (default: the one beside the driver).")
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

    @Option(names = "--driver-output", description = "Show what the driver prints. Cached results are not used.")
    private boolean showsOutput;

    /** The Mesa that the environment names, or else the project's. */
    public static @Nullable Path defaultMesa(@Nullable Path configured) {
        String named = System.getenv().getOrDefault("SHADERSTAT_MESA", "");
        return named.isEmpty() ? configured : Path.of(named);
    }

    public boolean showsOutput() {
        return showsOutput;
    }

    public boolean isSet() {
        return mesa != null
                || showsOutput
                || icd != null
                || shim != null
                || !variables.isEmpty()
                || seconds != null
                || mebibytes != null;
    }

    /** These options, overridden by those of one side. */
    public DriverChoice forSide(DriverChoice side, @Nullable Path defaultMesa) {
        Map<String, String> all = new LinkedHashMap<>(variables);
        all.putAll(side.variables());
        if (all.containsKey("")) {
            throw new InputException("--env needs a name before the '='");
        }
        if (side.mesa() != null) {
            return new DriverChoice(side.mesa(), side.icd(), shim, all);
        }
        Path manifest = side.icd() != null ? side.icd() : icd;
        // A manifest is of a build of its own, which a default Mesa's libraries and shims would not suit.
        return new DriverChoice(mesa != null || manifest != null ? mesa : defaultMesa, manifest, shim, all);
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
