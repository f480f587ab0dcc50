package shaderstat.harness.driver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.InputException;
import shaderstat.stats.chip.Chip;
import shaderstat.stats.chip.Chips;

/** Finds a chip's driver and the shim that belongs to it, and says how to start them. */
public final class DriverSearch {
    private final DriverSettings settings;
    private final DriverChoice choice;
    private final MesaBuild mesa;

    public DriverSearch(DriverSettings settings) {
        this.settings = settings;
        choice = settings.choice();
        mesa = settings.mesa();
    }

    /** The ways to open the chip, best first: on its shim, then as RADV's null device under each of its names. */
    public List<DriverLaunch> launches() {
        Chip chip = settings.chip();
        if (chip == null) {
            return List.of(onHost());
        }
        List<DriverLaunch> launches = new ArrayList<>();
        Optional<Path> shim = shim();
        if (shim.isPresent() && (!chip.shimId().isEmpty() || choice.shim() != null)) {
            launches.add(launch(shim.get(), chipVariable(chip)));
        }
        if (chip.vendor().hasNullDevice() && choice.shim() == null) {
            for (String name : chip.names()) {
                launches.add(launch(null, Map.of(DriverVariables.NULL_DEVICE, name.toUpperCase(Locale.ROOT))));
            }
        }
        return launches;
    }

    /** The vendor's Vulkan driver in this Mesa. A bare file name is one that the dynamic linker is left to find. */
    public Optional<Path> vulkanDriver() {
        Chip chip = settings.chip();
        if (chip == null) {
            return Optional.empty();
        }
        List<Path> libraries = manifests().stream()
                .filter(manifest ->
                        Files.isRegularFile(manifest) && !manifest.toString().contains(".i686."))
                .map(IcdManifests::library)
                .toList();
        return libraries.stream()
                .filter(library -> library.endsWith(chip.vendor().library()))
                .findFirst()
                .or(() -> libraries.stream().findFirst())
                .or(() -> mesa.folder() == null
                        ? Optional.empty()
                        : mesa.find(chip.vendor().library()));
    }

    /** A shim works only with the Mesa that it was built with, so it is looked for beside the driver alone. */
    public Optional<Path> shim() {
        Chip chip = settings.chip();
        if (choice.shim() != null || chip == null) {
            return Optional.ofNullable(choice.shim()).map(shim -> existing(shim, "--drm-shim"));
        }
        Optional<Path> driver = vulkanDriver();
        return driver.filter(Path::isAbsolute)
                .map(MesaBuild::around)
                .orElse(mesa)
                .find(chip.vendor().shim());
    }

    /** Empty if the Mesa is a folder of its own, or the choice is the loader's. */
    private List<Path> manifests() {
        if (choice.icd() != null) {
            return List.of(existing(choice.icd(), "--icd"));
        }
        for (String variable : DriverVariables.MANIFESTS) {
            String list = choice.variables().get(variable);
            if (list != null) {
                return Stream.of(list.split(":", -1)).map(Path::of).toList();
            }
        }
        Chip chip = settings.chip();
        return chip == null || mesa.folder() != null ? List.of() : IcdManifests.installed(chip.vendor());
    }

    private Map<String, String> chipVariable(Chip chip) {
        String variable = chip.vendor().variable();
        String id = chip.shimId().isEmpty() ? chip.name() : chip.shimId();
        String given = choice.variables().getOrDefault(variable, id);
        if (chip.isListed() && !given.equalsIgnoreCase(id)) {
            throw new InputException(
                    "--env " + variable + "=" + given + " asks for another chip than --gpu " + settings.gpu());
        }
        return variable.isEmpty() ? Map.of() : Map.of(variable, id);
    }

    private DriverLaunch onHost() {
        Path shim = shim().orElse(null);
        String variable = DriverSettings.vendorOf(shim).variable();
        if (shim != null && !variable.isEmpty() && !choice.variables().containsKey(variable)) {
            throw new InputException(
                    "--gpu host on a shim would be the shim's default chip; name a chip from 'shaderstat gpus'");
        }
        return launch(shim, Map.of());
    }

    private DriverLaunch launch(@Nullable Path shim, Map<String, String> chipVariables) {
        Map<String, String> environment = new TreeMap<>(chipVariables);
        environment.put("HOME", System.getenv().getOrDefault("HOME", "/"));
        if (settings.chip() != null) {
            // Overlays and device choosers have no business in a compile; the second is for old loaders.
            environment.put("VK_LOADER_LAYERS_DISABLE", "~implicit~");
            environment.put("NODEVICE_SELECT", "1");
        }
        if (mesa.data() != null) {
            // Otherwise it reads the workarounds of the machine's own Mesa.
            environment.put("DRIRC_CONFIGDIR", mesa.data().resolve("drirc.d").toString());
        }
        environment.putAll(choice.variables());
        // Statistics must come from this compiler, and a corpus must not flood the user's cache.
        environment.put("MESA_SHADER_CACHE_DISABLE", "true");
        List<Path> manifests = manifests();
        if (!manifests.isEmpty()) {
            String list =
                    String.join(":", manifests.stream().map(Path::toString).toList());
            DriverVariables.MANIFESTS.forEach(variable -> environment.put(variable, list));
        }
        List<String> runner = link(shim, environment);
        return new DriverLaunch(environment, runner, manifests.isEmpty() ? ownDrivers() : List.of());
    }

    /** Those of a Mesa in a folder: the chip's, or for the machine's own GPU all of them. */
    private List<Path> ownDrivers() {
        if (settings.chip() != null || mesa.folder() == null) {
            return vulkanDriver().stream().toList();
        }
        return Chips.vendors().stream()
                .flatMap(vendor -> mesa.find(vendor.library()).stream())
                .toList();
    }

    /**
     * Has the dynamic linker load the shim and this Mesa's libraries. A root's own linker is told by options, which it
     * returns, as the variables would also reach the shell that starts it.
     */
    private List<String> link(@Nullable Path shim, Map<String, String> environment) {
        String path = environment.getOrDefault("LD_LIBRARY_PATH", "");
        String folder = shim == null ? "" : String.valueOf(shim.getParent());
        // A list of libraries to preload is split at spaces too, which a list of folders is not.
        String preload = shim == null ? "" : (folder.contains(" ") ? shim.getFileName() : shim).toString();
        if (folder.contains(" ")) {
            path = path.isEmpty() ? folder : folder + ":" + path;
        }
        if (mesa.loader() != null) {
            String java = Path.of(System.getProperty("java.home"), "lib").toString();
            String libraries = mesa.searchPath(path.isEmpty() ? java : path + ":" + java);
            return List.of(mesa.loader().toString(), "--library-path", libraries, "--preload", preload);
        }
        path = mesa.folder() == null ? path : mesa.searchPath(path);
        if (!path.isEmpty()) {
            environment.put("LD_LIBRARY_PATH", path);
        }
        if (shim != null) {
            environment.merge("LD_PRELOAD", preload, (old, added) -> added + ":" + old);
        }
        return List.of();
    }

    private static Path existing(Path file, String option) {
        if (!Files.isRegularFile(file)) {
            throw new InputException(option + " " + file + ": no such file");
        }
        return file.toAbsolutePath();
    }
}
