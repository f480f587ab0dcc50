package shaderstat.stats.chip;

import java.util.List;
import java.util.Locale;

/** The names that a chip goes by, in every back end and importer. */
public final class Chips {
    /** Runs record the first name of each. */
    private static final List<List<String>> NAMES = List.of(
            List.of("polaris10", "gfx803"),
            List.of("vega10", "gfx900"),
            List.of("navi10", "gfx1010"),
            List.of("navi21", "gfx1030", "sienna_cichlid"),
            List.of("navi22", "navy_flounder"),
            List.of("navi23", "dimgrey_cavefish"),
            List.of("navi24", "beige_goby"),
            List.of("rembrandt", "yellow_carp"),
            List.of("navi31", "gfx1100"),
            List.of("navi32", "gfx1101"),
            List.of("navi33", "gfx1102"));

    private Chips() {}

    /** The name that runs record, and then the aliases. A chip that we do not know has only the name given. */
    public static List<String> names(String typed) {
        for (List<String> names : NAMES) {
            if (names.contains(typed.toLowerCase(Locale.ROOT))) {
                return names;
            }
        }
        return List.of(typed);
    }

    public static String recordedName(String typed) {
        return names(typed).get(0);
    }

    public static List<String> aliases(String name) {
        return names(name).subList(1, names(name).size());
    }
}
