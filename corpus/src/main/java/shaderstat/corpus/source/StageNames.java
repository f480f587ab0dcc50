package shaderstat.corpus.source;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.ir.Stage;
import shaderstat.stats.name.PathNames;

/** The words by which file names, pragmas, attributes and sections call a stage. */
public final class StageNames {
    private static final Map<String, Stage> STAGES = new HashMap<>();
    private static final Map<Stage, String> EXTENSIONS = new EnumMap<>(Stage.class);
    private static final Map<Stage, String> IN_HLSL = new EnumMap<>(Stage.class);

    /** Extensions that projects give to shaders, but that C#, F#, PostScript and others may have too. */
    private static final String SHARED_EXTENSIONS = "vs fs gs cs tcs tes ps hs ds vertex fragment geometry compute"
            + " vsh=vs fsh=fs gsh=gs csh=cs psh=fs vp=vs fp=fs gp=gs vshader=vs fshader=fs glslv=vs glslf=fs"
            + " vertexshader=vs fragmentshader=fs";

    private static final Map<String, Stage> SHARED = new HashMap<>();

    static {
        add(Stage.VS, "vert", "vertex");
        add(Stage.TCS, "tesc", "hull", "tesscontrol", "tessellation control", "hs");
        add(Stage.TES, "tese", "domain", "tesseval", "tessellation evaluation", "ds");
        add(Stage.GS, "geom", "geometry");
        add(Stage.FS, "frag", "fragment", "pixel", "ps");
        add(Stage.CS, "comp", "compute");
        add(Stage.TASK, "task", "amplification");
        add(Stage.MESH, "mesh", "mesh");
        add(Stage.RGEN, "rgen", "raygeneration", "raygen");
        add(Stage.RAHIT, "rahit", "anyhit");
        add(Stage.RCHIT, "rchit", "closesthit", "closest");
        add(Stage.RMISS, "rmiss", "miss");
        add(Stage.RINT, "rint", "intersection", "intersect");
        add(Stage.RCALL, "rcall", "callable");
        for (String word : SHARED_EXTENSIONS.split(" ", -1)) {
            String[] parts = word.split("=", -1);
            SHARED.put(parts[0], Objects.requireNonNull(STAGES.get(parts[parts.length - 1])));
        }
    }

    private StageNames() {}

    private static void add(Stage stage, String extension, String inHlsl, String... others) {
        EXTENSIONS.put(stage, extension);
        IN_HLSL.put(stage, inHlsl);
        STAGES.put(inHlsl, stage);
        STAGES.put(extension, stage);
        STAGES.put(stage.label(), stage);
        for (String word : others) {
            STAGES.put(word, stage);
        }
    }

    /** Whether glslang takes this extension for a stage. */
    static boolean isExtension(String word) {
        return EXTENSIONS.containsValue(word);
    }

    static boolean isSharedExtension(String word) {
        return SHARED.containsKey(word);
    }

    /** glslang's extension for a stage, by which glslc and others name it too. */
    public static String extension(Stage stage) {
        return Objects.requireNonNull(EXTENSIONS.get(stage));
    }

    /** As a {@code [shader("...")]} attribute names a stage. */
    public static String inHlsl(Stage stage) {
        return Objects.requireNonNull(IN_HLSL.get(stage));
    }

    public static Set<String> words() {
        return STAGES.keySet();
    }

    public static Optional<Stage> ofWord(String word) {
        return Optional.ofNullable(STAGES.get(word.toLowerCase(Locale.ROOT)));
    }

    /** From names such as {@code sky.frag}, {@code sky.frag.spv}, {@code sky_ps.hlsl} and {@code SkyPS_fog.hlsl}. */
    public static Optional<Stage> ofFileName(String name) {
        String file = PathNames.fileNameOf(name);
        String[] dotted = file.split("\\.", -1);
        Optional<Stage> stage = ofExtension(dotted[dotted.length - 1]);
        if (stage.isEmpty() && dotted.length > 2) {
            stage = ofExtension(dotted[dotted.length - 2]);
        }
        return stage.isPresent() ? stage : Words.stage(file);
    }

    /** What the files of one program share: a name less the words for its stage and its language. Empty without a stage. */
    public static Optional<String> stem(String name) {
        Optional<Stage> stage = ofFileName(name);
        List<String> words = new ArrayList<>(List.of(Words.BREAK.split(PathNames.fileNameOf(name), -1)));
        words.removeIf(
                word -> word.equalsIgnoreCase("glsl") || ofExtension(word).equals(stage));
        return stage.map(known -> PathNames.folderOf(name) + String.join(" ", words));
    }

    private static Optional<Stage> ofExtension(String extension) {
        Stage shared = SHARED.get(extension.toLowerCase(Locale.ROOT));
        return shared != null ? Optional.of(shared) : ofWord(extension);
    }

    /** Apart, so that a corpus of sound SPIR-V compiles no pattern. */
    private static final class Words {
        private static final Pattern BREAK = Pattern.compile("[._-]|(?<=[a-z0-9])(?=[A-Z])");

        /** Direct3D's abbreviations. Those for mesh and amplification shaders also end many acronyms. */
        private static final Pattern CAPITALS = Pattern.compile("([VPCGHD]S|(?<=[a-z0-9])[MA]S)[._]");

        static Optional<Stage> stage(String file) {
            Matcher capitals = CAPITALS.matcher(file);
            if (capitals.find()) {
                return switch (capitals.group(1)) {
                    case "MS" -> Optional.of(Stage.MESH);
                    case "AS" -> Optional.of(Stage.TASK);
                    default -> ofWord(capitals.group(1));
                };
            }
            String[] words = BREAK.split(file, -1);
            return ofWord(words[Math.max(0, words.length - 2)])
                    .or(() -> words[0].length() == 2 ? ofWord(words[0]) : Optional.empty());
        }
    }
}
