package shaderstat.harness.driver;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.RecordedVariables;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.Chip;
import shaderstat.stats.chip.Chips;
import shaderstat.stats.chip.Vendor;

/**
 * Which driver to load, for which chip, with which options.
 *
 * @param gpu as it was typed, in lower case
 * @param chip null for {@link #HOST}
 * @param choice with the user's variables, inherited or given
 */
public record DriverSettings(String gpu, @Nullable Chip chip, DriverChoice choice, MesaBuild mesa) {
    /** The machine's own GPU. */
    public static final String HOST = "host";

    // The keys of a run's settings.
    private static final String MESA = "mesa";
    private static final String ICD = "icd";
    private static final String SHIM = "drm-shim";

    /** Adds the variables that a driver inherits. */
    public static DriverSettings of(String gpu, DriverChoice given) {
        Map<String, String> variables = DriverVariables.inherited(System.getenv());
        // The command line outranks what the shell happens to hold.
        Chips.find(gpu).ifPresent(chip -> variables.remove(chip.vendor().variable()));
        if (given.mesa() != null) {
            variables.keySet().removeAll(DriverVariables.MANIFESTS);
        }
        variables.putAll(given.variables());
        return exactly(gpu, new DriverChoice(given.mesa(), given.icd(), given.shim(), variables));
    }

    /** Those that a stored run was made with. */
    static DriverSettings of(RunInfo.Compiler run) {
        Map<String, String> variables = RecordedVariables.restore(run.environment(), System.getenv());
        return exactly(run.gpu(), new DriverChoice(path(run, MESA), path(run, ICD), path(run, SHIM), variables));
    }

    /** What a run must record to open the same driver again. */
    Map<String, String> recorded() {
        Map<String, String> recorded = new HashMap<>();
        record(MESA, choice.mesa(), recorded);
        record(ICD, choice.icd(), recorded);
        record(SHIM, choice.shim(), recorded);
        if (!recordedName().equals(gpu)) {
            recorded.put(RunInfo.Compiler.GPU_AS_TYPED, gpu);
        }
        return recorded;
    }

    /** For when a chip does not open: a name that is not in the table is then most likely a mistake. */
    public void requireKnownChip() {
        if (chip != null && !chip.isListed() && choice.shim() == null) {
            throw Chips.unknown(gpu, List.of());
        }
    }

    String recordedName() {
        return chip == null ? HOST : chip.name();
    }

    /** A driver that cannot be the chip asked for opens the machine's own, or a default one, without a word. */
    boolean accepts(String device) {
        if (chip == null) {
            return !choice.variables().containsKey(DriverVariables.NULL_DEVICE);
        }
        return chip.fits(device)
                && (!chip.isListed() || Chips.ofDevice(device).orElse(chip).equals(chip));
    }

    private static DriverSettings exactly(String typed, DriverChoice choice) {
        String gpu = typed.toLowerCase(Locale.ROOT);
        MesaBuild mesa = choice.mesa() == null ? MesaBuild.installed() : MesaBuild.at(choice.mesa());
        Chip chip =
                gpu.equals(HOST) ? null : Chips.find(gpu).orElseGet(() -> Chip.unlisted(gpu, vendorOf(choice.shim())));
        return new DriverSettings(gpu, chip, choice, mesa);
    }

    /** Without a shim to say otherwise it is AMD, whose driver takes chips by name. */
    static Vendor vendorOf(@Nullable Path shim) {
        return Chips.vendors().stream()
                .filter(vendor -> shim != null && shim.endsWith(vendor.shim()))
                .findFirst()
                .orElse(Chips.vendor("amd"));
    }

    private static void record(String key, @Nullable Path path, Map<String, String> recorded) {
        if (path != null) {
            recorded.put(key, path.toAbsolutePath().normalize().toString());
        }
    }

    private static @Nullable Path path(RunInfo.Compiler run, String key) {
        String path = run.settings().get(key);
        return path == null ? null : Path.of(path);
    }
}
