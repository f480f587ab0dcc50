package shaderstat.corpus.manifest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import shaderstat.corpus.hash.Fingerprint;

/**
 * One choice of each of a manifest's options. The maps are sorted. Many files share one, so what follows from the choices
 * is worked out once.
 *
 * @param defines a Boolean, Long, Double or String by macro name
 * @param constants a Boolean, Long or Double by the name or the id of a specialization constant
 * @param subgroupSize 0 for any
 * @param name what reports call it in place of its choices; empty if it has none
 * @param macros the defines as the compiler sees them
 * @param suffix what follows the file's name in the shader's, such as {@code @FOG=1,TAPS=9}
 * @param constantHashes of each constant's name and then its value
 */
public record Permutation(
        Map<String, Object> defines,
        Map<String, Object> constants,
        int subgroupSize,
        String name,
        Map<String, String> macros,
        String suffix,
        List<Fingerprint> constantHashes) {
    public static final Permutation NONE = of(Map.of(), Map.of(), 0, "");
    static final String SUBGROUP_SIZE = "subgroup-size";

    public static Permutation of(
            Map<String, Object> defines, Map<String, Object> constants, int subgroupSize, String name) {
        Map<String, String> macros = new TreeMap<>();
        defines.forEach((key, value) -> macros.put(key, value.equals(true) ? "1" : value.toString()));
        List<Fingerprint> hashes = new ArrayList<>(2 * constants.size());
        constants.forEach(
                (key, value) -> Collections.addAll(hashes, Fingerprint.of(key), Fingerprint.of(value.toString())));
        String suffix = name.isEmpty() ? choices(macros, constants, subgroupSize) : "@" + name;
        return new Permutation(defines, constants, subgroupSize, name, macros, suffix, hashes);
    }

    private static String choices(Map<String, String> macros, Map<String, Object> constants, int subgroupSize) {
        Map<String, String> choices = new TreeMap<>(macros);
        constants.forEach((key, value) ->
                choices.merge(key, value.toString(), (macro, constant) -> macro + "," + key + "=" + constant));
        if (subgroupSize != 0) {
            choices.put(SUBGROUP_SIZE, Integer.toString(subgroupSize));
        }
        StringJoiner suffix = new StringJoiner(",", "@", "").setEmptyValue("");
        choices.forEach((key, value) -> suffix.add(key + "=" + value));
        return suffix.toString();
    }
}
