package shaderstat.stats.chip;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import shaderstat.stats.InputException;
import shaderstat.stats.Resources;
import shaderstat.stats.RunInfo;

/** The table of chips, for every back end and importer. */
public final class Chips {
    private static final int SHORTEST_CARD = 4;
    private static final List<Vendor> VENDORS = readVendors();
    private static final List<Chip> ALL = readChips();

    private Chips() {}

    public static List<Chip> all() {
        return ALL;
    }

    public static List<Vendor> vendors() {
        return VENDORS;
    }

    public static Vendor vendor(String key) {
        for (Vendor vendor : VENDORS) {
            if (vendor.key().equals(key)) {
                return vendor;
            }
        }
        throw new IllegalArgumentException("no vendor " + key);
    }

    /** By name or alias, in any letter case. */
    public static Optional<Chip> find(String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        for (Chip chip : ALL) {
            if (chip.names().contains(name)) {
                return Optional.of(chip);
            }
        }
        return Optional.empty();
    }

    /** The chip that a device's name shows, unless that name would fit several. */
    public static Optional<Chip> ofDevice(String device) {
        List<Chip> named = ALL.stream().filter(chip -> chip.isNamedIn(device)).toList();
        List<Chip> fitting =
                named.isEmpty() ? ALL.stream().filter(chip -> chip.fits(device)).toList() : named;
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    /** The chip that a run was for, by its GPU's name or else by its device's. */
    public static Optional<Chip> of(RunInfo.Compiler run) {
        String device = run.settings().get(RunInfo.Compiler.DEVICE);
        Optional<Chip> named = find(run.gpu());
        return named.isPresent() || device == null ? named : ofDevice(device);
    }

    /** The name that runs record, and then the aliases. A chip that we do not know has only the name given. */
    public static List<String> names(String typed) {
        Optional<Chip> chip = find(typed);
        return chip.isPresent() ? chip.get().names() : List.of(typed);
    }

    public static String recordedName(String typed) {
        return names(typed).get(0);
    }

    public static List<String> aliases(String name) {
        return names(name).subList(1, names(name).size());
    }

    /**
     * For a name that is not in the table. People often know a chip only by its card.
     *
     * @param others more names that would have done
     */
    public static InputException unknown(String typed, List<String> others) {
        String message = "unknown GPU '" + typed + "'";
        String card = lettersAndDigits(typed);
        List<String> cards = ALL.stream()
                .filter(chip -> card.length() >= SHORTEST_CARD
                        && lettersAndDigits(chip.card()).contains(card))
                .map(chip -> chip.names().get(0) + " is the " + chip.card())
                .toList();
        if (!cards.isEmpty()) {
            return new InputException(message + "; " + String.join(", ", cards));
        }
        Set<String> names = new LinkedHashSet<>(others);
        ALL.forEach(chip -> names.addAll(chip.names()));
        return new InputException(message, typed, names);
    }

    private static String lettersAndDigits(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    private static List<Vendor> readVendors() {
        List<Vendor> vendors = new ArrayList<>();
        for (List<String> row : Resources.table(Chips.class, "vendors.txt", 7)) {
            vendors.add(new Vendor(
                    row.get(0),
                    row.get(1),
                    row.get(2),
                    row.get(3),
                    row.get(4),
                    row.get(5),
                    row.get(6).equals("tried")));
        }
        return List.copyOf(vendors);
    }

    private static List<Chip> readChips() {
        List<Chip> chips = new ArrayList<>();
        for (List<String> row : Resources.table(Chips.class, "chips.txt", 8)) {
            chips.add(new Chip(
                    split(row.get(0) + " " + row.get(1), ' '),
                    row.get(2),
                    vendor(row.get(3)),
                    row.get(4),
                    WaveLimit.parse(row.get(5)),
                    split(row.get(6), ','),
                    row.get(7).isEmpty()));
        }
        return List.copyOf(chips);
    }

    private static List<String> split(String cell, char separator) {
        List<String> parts = new ArrayList<>();
        for (String part : cell.split(String.valueOf(separator), -1)) {
            if (!part.isBlank()) {
                parts.add(part.strip());
            }
        }
        return List.copyOf(parts);
    }
}
