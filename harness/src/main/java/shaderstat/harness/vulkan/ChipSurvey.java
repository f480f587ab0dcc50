package shaderstat.harness.vulkan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverSearch;
import shaderstat.harness.driver.DriverSettings;
import shaderstat.stats.chip.Chip;
import shaderstat.stats.chip.Chips;

/** Which chips of the table one Mesa can be. Opening every one would take long, so one of each kind stands for the rest. */
public final class ChipSurvey {
    /** One for each shim, and one that only RADV's null device has. */
    private static final List<String> SAMPLES =
            List.of("navi21", "navi22", "ga102", "a750", "m1", "tgl", "g610", "v3d71");

    private final DriverChoice choice;
    private final List<Chip> opened;
    private final Map<Path, String> binaries = new HashMap<>();

    private ChipSurvey(DriverChoice choice, List<Chip> opened) {
        this.choice = choice;
        this.opened = opened;
    }

    public static ChipSurvey of(DriverChoice choice) {
        return new ChipSurvey(
                choice,
                VulkanSupport.working(SAMPLES, choice).stream()
                        .flatMap(name -> Chips.find(name).stream())
                        .toList());
    }

    public boolean canOpen(Chip chip) {
        boolean kindOpens = opened.stream()
                .anyMatch(sample -> sample.vendor().equals(chip.vendor())
                        && sample.shimId().isEmpty() == chip.shimId().isEmpty());
        if (!kindOpens || !chip.hasVulkan()) {
            return false;
        }
        // RADV takes chips by name, so one that is too new for it shows by the name's absence.
        Optional<Path> library = new DriverSearch(DriverSettings.of(chip.name(), choice))
                .vulkanDriver()
                .filter(Files::isRegularFile);
        if (!chip.vendor().hasNullDevice() || library.isEmpty()) {
            return true;
        }
        String text = binaries.computeIfAbsent(library.get(), ChipSurvey::read);
        return chip.names().stream().anyMatch(name -> text.contains(name.toUpperCase(Locale.ROOT) + "\0"));
    }

    /** What to do for a chip that cannot be opened. */
    public String remedy(Chip chip) {
        return VulkanSupport.remedy(DriverSettings.of(chip.name(), choice));
    }

    private static String read(Path library) {
        try {
            return Files.readString(library, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
