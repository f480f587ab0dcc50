package shaderstat.corpus.source;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.ir.Stage;

/** Finds the functions that look like entry points, each with its stage where the source tells it. */
public final class EntryFunctions {
    public static final String MAIN = "main";

    /** A function's attributes, in any order, and its name. */
    private static final Pattern ATTRIBUTED =
            Pattern.compile("((?:\\[\\[?[^\\[\\]]*+\\]\\]?\\s*+){1,12}+)([\\w:<>]++)\\s++(\\w++)\\s*\\(");

    private static final Pattern SHADER_ATTRIBUTE = Pattern.compile("\\[\\s*(?i:shader)\\s*\\(\\s*\"(\\w+)\"");

    /** The definition of {@code main}, or of a function named like {@code VSMain}, {@code MainPS} or {@code PS}. */
    private static final Pattern NAMED = Pattern.compile("(?im)(?:^|[;}\\]])[ \\t]*+(?!return\\b|else\\b)\\w++\\s++"
            + "(main|(?:main_?)?(vs|hs|ds|gs|ps|fs|cs|vert|frag|vertex|pixel)(?:_?main)?)\\s*\\(");

    private static final Pattern WGSL = Pattern.compile("@(vertex|fragment|compute)\\b[^{};]{0,1000}?\\bfn\\s+(\\w+)");

    /** What only one stage of GLSL can say, the most telling first. */
    private static final List<Map.Entry<Pattern, Stage>> GLSL_SIGNS = List.of(
            Map.entry(Pattern.compile("\\bSetMeshOutputsEXT\\b"), Stage.MESH),
            Map.entry(Pattern.compile("\\bEmitMeshTasksEXT\\b"), Stage.TASK),
            Map.entry(Pattern.compile("\\blocal_size_x"), Stage.CS),
            Map.entry(Pattern.compile("\\bEmitVertex\\b"), Stage.GS),
            Map.entry(Pattern.compile("\\bgl_TessCoord\\b"), Stage.TES),
            Map.entry(Pattern.compile("\\bgl_TessLevelOuter\\b"), Stage.TCS),
            Map.entry(Pattern.compile("\\bgl_Position\\b"), Stage.VS),
            Map.entry(Pattern.compile("\\b(?:gl_Frag(?:Color|Data|Coord|Depth)|discard)\\b"), Stage.FS));

    private static final Pattern COLOUR_OUTPUT = Pattern.compile("\\bout\\s+(?:\\w+p\\s+)?vec4\\s+\\w+\\s*;");

    private EntryFunctions() {}

    static Map<String, Optional<Stage>> ofHlsl(String code) {
        Map<String, Optional<Stage>> entries = new LinkedHashMap<>();
        for (Matcher function = ATTRIBUTED.matcher(code); function.find(); ) {
            String attributes = function.group(1);
            Matcher shader = SHADER_ATTRIBUTE.matcher(attributes);
            if (shader.find()) {
                entries.put(function.group(3), StageNames.ofWord(shader.group(1)));
            } else if (attributes.toLowerCase(Locale.ROOT).contains("numthreads")
                    && function.group(2).equals("void")) {
                entries.put(
                        function.group(3), Optional.of(attributes.contains("outputtopology") ? Stage.MESH : Stage.CS));
            }
        }
        for (Matcher named = NAMED.matcher(code); named.find(); ) {
            String word = named.group(2);
            entries.putIfAbsent(named.group(1), word == null ? Optional.empty() : StageNames.ofWord(word));
        }
        return entries;
    }

    public static Map<String, Optional<Stage>> ofWgsl(SourceText text) {
        Map<String, Optional<Stage>> entries = new LinkedHashMap<>();
        for (Matcher function = WGSL.matcher(text.code()); function.find(); ) {
            entries.put(function.group(2), StageNames.ofWord(function.group(1)));
        }
        return entries;
    }

    /** For GLSL whose name gives no stage. Empty too for a file that holds a vertex and a fragment shader. */
    public static Optional<Stage> stageOfGlsl(SourceText text) {
        List<Stage> signs = GLSL_SIGNS.stream()
                .filter(sign -> sign.getKey().matcher(text.code()).find())
                .map(Map.Entry::getValue)
                .toList();
        if (signs.isEmpty()) {
            return Optional.of(Stage.FS)
                    .filter(stage -> COLOUR_OUTPUT.matcher(text.code()).find());
        }
        return signs.size() > 1 && signs.contains(Stage.FS) ? Optional.empty() : Optional.of(signs.get(0));
    }
}
