package shaderstat.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Short stage names for the executable names of Vulkan drivers, the same for old and new versions. */
public final class Stages {
    private static final Map<String, String> SHORT_NAMES = Map.ofEntries(
            Map.entry("vertex", "vs"),
            Map.entry("tessellation control", "tcs"),
            Map.entry("tess ctrl", "tcs"),
            Map.entry("tessellation evaluation", "tes"),
            Map.entry("tess eval", "tes"),
            Map.entry("geometry", "gs"),
            Map.entry("gs copy", "gs_copy"),
            Map.entry("geometry copy", "gs_copy"),
            Map.entry("fragment", "fs"),
            Map.entry("frag", "fs"),
            Map.entry("vert", "vs"),
            Map.entry("geom", "gs"),
            Map.entry("compute", "cs"),
            Map.entry("ray generation", "rgen"),
            Map.entry("raygen", "rgen"),
            Map.entry("any hit", "rahit"),
            Map.entry("closest hit", "rchit"),
            Map.entry("miss", "rmiss"),
            Map.entry("intersection", "rint"),
            Map.entry("callable", "rcall"));

    private Stages() {}

    /**
     * {@code Vertex + Geometry Shader} and {@code vertex + geometry} give {@code vs_gs}, and {@code SIMD16 fragment}
     * gives {@code fs_simd16}. Words that we do not know are kept, in lower case.
     */
    public static String shortName(String executableName) {
        List<String> parts = new ArrayList<>();
        List<String> variants = new ArrayList<>();
        String plain = Spelling.plain(executableName).replace('.', ' ');
        for (String merged : plain.split("\\+", -1)) {
            List<String> words = new ArrayList<>();
            for (String word : merged.split(" ", -1)) {
                if (word.startsWith("simd")) {
                    variants.add(word);
                } else if (!word.isEmpty() && !word.equals("shader") && !word.equals("shaders")) {
                    words.add(word);
                }
            }
            if (!words.isEmpty()) {
                parts.add(SHORT_NAMES.getOrDefault(String.join(" ", words), String.join("_", words)));
            }
        }
        parts.addAll(variants);
        return parts.isEmpty() ? plain.strip() : String.join("_", parts);
    }

    /** The name of a pipeline's {@code ordinal}-th executable of one stage, counted from 1. */
    public static String numbered(String stage, int ordinal) {
        if (ordinal == 1) {
            return stage;
        }
        boolean endsInDigit = !stage.isEmpty() && Character.isDigit(stage.charAt(stage.length() - 1));
        return stage + (endsInDigit ? "#" : "") + ordinal;
    }
}
