package shaderstat.corpus.source;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import shaderstat.ir.Stage;
import shaderstat.stats.name.PathNames;

/** The words by which file names, pragmas, attributes and sections call a stage. */
public final class StageNames {
    private static final Map<String, Stage> STAGES = new HashMap<>();
    private static final Set<String> EXTENSIONS = new HashSet<>();

    static {
        add(Stage.VS, "vert", "vertex");
        add(Stage.TCS, "tesc", "tesscontrol", "tessellation control", "hull", "hs");
        add(Stage.TES, "tese", "tesseval", "tessellation evaluation", "domain", "ds");
        add(Stage.GS, "geom", "geometry");
        add(Stage.FS, "frag", "fragment", "pixel", "ps");
        add(Stage.CS, "comp", "compute");
        add(Stage.TASK, "task", "amplification");
        add(Stage.MESH, "mesh");
        add(Stage.RGEN, "rgen", "raygen", "raygeneration");
        add(Stage.RAHIT, "rahit", "anyhit");
        add(Stage.RCHIT, "rchit", "closest", "closesthit");
        add(Stage.RMISS, "rmiss", "miss");
        add(Stage.RINT, "rint", "intersect", "intersection");
        add(Stage.RCALL, "rcall", "callable");
    }

    private StageNames() {}

    private static void add(Stage stage, String extension, String... others) {
        EXTENSIONS.add(extension);
        STAGES.put(extension, stage);
        STAGES.put(stage.label(), stage);
        for (String word : others) {
            STAGES.put(word, stage);
        }
    }

    /** Whether glslang takes this extension for a stage. */
    static boolean isExtension(String word) {
        return EXTENSIONS.contains(word);
    }

    public static Set<String> words() {
        return STAGES.keySet();
    }

    public static Optional<Stage> ofWord(String word) {
        return Optional.ofNullable(STAGES.get(word.toLowerCase(Locale.ROOT)));
    }

    /** From names such as {@code sky.frag}, {@code sky.frag.spv}, {@code sky_ps.hlsl} and {@code SkyPS.hlsl}. */
    public static Optional<Stage> ofFileName(String name) {
        List<String> words = List.of(Breaks.BETWEEN_WORDS.split(PathNames.fileNameOf(name), -1));
        int last = words.size() - 1;
        return ofWord(words.get(last)).or(() -> last > 0 ? ofWord(words.get(last - 1)) : Optional.empty());
    }

    /** Apart, so that a corpus of sound SPIR-V compiles no pattern. */
    private static final class Breaks {
        static final Pattern BETWEEN_WORDS = Pattern.compile("[._-]|(?<=[a-z0-9])(?=[A-Z])");
    }
}
