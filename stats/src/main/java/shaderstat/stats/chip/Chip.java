package shaderstat.stats.chip;

import java.util.List;
import java.util.Locale;

/**
 * A GPU that Mesa can compile for.
 *
 * @param names the one that runs record, and then its aliases
 * @param shimId what makes the vendor's shim this chip; empty if the shim does not have it
 * @param signs what else than a name shows it in a device's name
 */
public record Chip(
        List<String> names,
        String card,
        Vendor vendor,
        String shimId,
        WaveLimit waves,
        List<String> signs,
        boolean hasVulkan) {
    /** A chip that the table lacks, which a newer or an older Mesa may know by this name. */
    public static Chip unlisted(String name, Vendor vendor) {
        return new Chip(List.of(name), "", vendor, name, WaveLimit.UNKNOWN, List.of(), true);
    }

    public String name() {
        return names.get(0);
    }

    public List<String> aliases() {
        return names.subList(1, names.size());
    }

    public boolean isListed() {
        return !card.isEmpty();
    }

    /** Whether a device of this name can be this chip. */
    public boolean fits(String device) {
        return isNamedIn(device) || signs.stream().anyMatch(sign -> hasWord(device, sign));
    }

    /** A bare number, such as Adreno's 750, is also in the names of other vendors' cards. */
    boolean isNamedIn(String device) {
        return names.stream()
                .anyMatch(name -> !(isListed() && Character.isDigit(name.charAt(0))) && hasWord(device, name));
    }

    private static boolean hasWord(String text, String word) {
        return words(text).contains(words(word));
    }

    private static String words(String text) {
        StringBuilder words = new StringBuilder(" ");
        for (char c : text.toLowerCase(Locale.ROOT).toCharArray()) {
            words.append(Character.isLetterOrDigit(c) || c == '_' ? c : ' ');
        }
        return words.append(' ').toString();
    }
}
