package shaderstat.corpus.manifest;

import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * One choice of each of a manifest's options. The maps are sorted.
 *
 * @param defines a Boolean, Long, Double or String by macro name
 * @param constants a Boolean, Long or Double by the name or the id of a specialization constant
 * @param subgroupSize 0 for any
 * @param name what reports call it in place of its choices; empty if it has none
 */
public record Permutation(Map<String, Object> defines, Map<String, Object> constants, int subgroupSize, String name) {
    public static final Permutation NONE = new Permutation(Map.of(), Map.of(), 0, "");
    static final String SUBGROUP_SIZE = "subgroup-size";

    /** The macros as the compiler sees them. */
    public Map<String, String> macros() {
        Map<String, String> macros = new TreeMap<>();
        defines.forEach((key, value) -> macros.put(key, value.equals(true) ? "1" : value.toString()));
        return macros;
    }

    /** What follows the file's name in the shader's, such as {@code @FOG=1,TAPS=9}. */
    public String suffix() {
        if (!name.isEmpty()) {
            return "@" + name;
        }
        if (defines.isEmpty() && constants.isEmpty() && subgroupSize == 0) {
            return "";
        }
        Map<String, String> choices = macros();
        constants.forEach((key, value) ->
                choices.merge(key, value.toString(), (macro, constant) -> macro + "," + key + "=" + constant));
        if (subgroupSize != 0) {
            choices.put(SUBGROUP_SIZE, Integer.toString(subgroupSize));
        }
        StringJoiner suffix = new StringJoiner(",", "@", "");
        choices.forEach((key, value) -> suffix.add(key + "=" + value));
        return suffix.toString();
    }
}
