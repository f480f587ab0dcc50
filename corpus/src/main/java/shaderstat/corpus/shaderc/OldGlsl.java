package shaderstat.corpus.shaderc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.source.SourceText;
import shaderstat.corpus.source.SourceText.Version;
import shaderstat.ir.Stage;
import shaderstat.stats.Resources;

/**
 * Rewrites what OpenGL's GLSL has and Vulkan's lacks: old keywords and texture functions, the fixed-function state, and
 * names that have since become reserved. The words are in {@code old-glsl.txt}.
 */
final class OldGlsl {
    private static final Pattern TYPE =
            Pattern.compile("void|float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler[123C]\\w+");
    private static final Pattern EXTENSION = Pattern.compile("#[ \\t]*extension[ \\t]+(\\w+)[ \\t]*:[ \\t]*\\w+");
    private static final Pattern UNSIZED_UNIFORM = Pattern.compile(
            "(\\buniform\\b[^;(){}\\[]{0,200}+\\[)\\s*(\\]\\s*\\w*\\s*=\\s*(?:\\w+\\s*\\[[^\\]]*\\]\\s*\\(|\\{))");
    private static final Pattern OLD_TEXTURE_FUNCTION =
            Pattern.compile("texture(?:[123]D|Cube)(?:Rect|Array)?((?:Proj)?(?:Lod|Grad)?(?:Offset)?)(?:ARB|EXT|OES)?");
    private static final Pattern OLD_SHADOW_FUNCTION =
            Pattern.compile("shadow(?:[12]D|Cube)(?:Rect|Array)?((?:Proj)?(Lod|Grad)?(Offset)?)(ARB|EXT)?");

    private static final Table TABLE = Table.parse(Resources.text(OldGlsl.class, "old-glsl.txt"));

    /** @param stage the label of the one that has it, or {@code all} */
    private record Builtin(List<String> names, String stage, String declaration) {}

    private record Table(
            Set<String> extensions,
            Set<String> keywords,
            Set<String> functions,
            Set<String> hidden,
            List<Builtin> builtins) {
        static Table parse(String text) {
            Table table =
                    new Table(new HashSet<>(), new HashSet<>(), new HashSet<>(), new HashSet<>(), new ArrayList<>());
            for (String line : text.lines().filter(row -> row.contains("|")).toList()) {
                String[] cells = line.split(" *\\| *", 3);
                List<String> words = List.of(cells[1].split(" ", -1));
                switch (cells[0]) {
                    case "extension" -> table.extensions.addAll(words);
                    case "keyword" -> table.keywords.addAll(words);
                    case "function" -> table.functions.addAll(words);
                    case "hidden" -> table.hidden.addAll(words);
                    default -> table.builtins.add(new Builtin(words, cells[0], cells[2]));
                }
            }
            return table;
        }
    }

    private final Version version;
    private final Stage stage;
    private final Set<String> ownVariables = new HashSet<>();
    private final Set<String> ownFunctions = new HashSet<>();
    private final Set<String> ownMacros = new HashSet<>();
    private final Map<String, String> builtins = new HashMap<>();
    private final StringBuilder declarations = new StringBuilder();

    OldGlsl(Version version, Stage stage) {
        this.version = version;
        this.stage = stage;
    }

    /** Rewrites the texts, with every line where it was, and returns the lines that must go before them. */
    String upgrade(Map<String, String> texts) {
        texts.replaceAll((name, text) -> new SourceText(text).code());
        String all = String.join("\n", texts.values());
        Set<String> used = new HashSet<>();
        for (CodeWords words = new CodeWords(all); words.next(); ) {
            String word = words.word();
            used.add(word);
            if (words.previous().equals("define")) {
                ownMacros.add(word);
            } else if (isContested(word) && TYPE.matcher(words.previous()).matches()) {
                (words.isCalled() ? ownFunctions : ownVariables).add(word);
            }
        }
        declareBuiltins(all, used);
        boolean uniformArrays = all.contains("[]");
        texts.replaceAll(
                (name, text) -> renameWords(dropCoreExtensions(uniformArrays ? sizeUniformArrays(text) : text)));
        return declarations.toString();
    }

    /** Whether it matters that a source declares the word itself. */
    private static boolean isContested(String word) {
        return word.startsWith("texture")
                || word.startsWith("shadow")
                || TABLE.keywords.contains(word)
                || TABLE.functions.contains(word)
                || TABLE.hidden.contains(word);
    }

    private void declareBuiltins(String code, Set<String> used) {
        // Backwards, since a declaration may use the names above it.
        for (int row = TABLE.builtins.size() - 1; row >= 0; row--) {
            Builtin builtin = TABLE.builtins.get(row);
            for (String name : builtin.names) {
                if (used.contains(name) && (builtin.stage.equals("all") || builtin.stage.equals(stage.label()))) {
                    builtins.put(name, name.replace("gl_", "gl"));
                    used.addAll(List.of(builtin.declaration.split("\\W+", -1)));
                    String declaration = builtin.declaration.replace("@", name).replace("[?]", size(name, code));
                    // Names that start with gl_ are reserved.
                    declarations.insert(0, declaration.replace("gl_", "gl") + "\n");
                }
            }
        }
    }

    /** An array of inputs or outputs is as long as its use shows, or has OpenGL's 8 elements. */
    private static String size(String array, String code) {
        int size = 1;
        for (Matcher use = Pattern.compile(array + "\\s*\\[\\s*(\\d\\s*\\])?").matcher(code); use.find(); ) {
            size = Math.max(size, use.group(1) == null ? 8 : use.group(1).charAt(0) - '0' + 1);
        }
        return "[" + size + "]";
    }

    private static String dropCoreExtensions(String code) {
        return !code.contains("extension")
                ? code
                : EXTENSION.matcher(code).replaceAll(found -> TABLE.extensions.contains(found.group(1)) ? "" : "$0");
    }

    /** A uniform's initialiser is ignored on the way to Vulkan, and the size that it gave with it. */
    private static String sizeUniformArrays(String code) {
        return UNSIZED_UNIFORM.matcher(code).replaceAll(array -> {
            int elements = 1;
            for (int at = array.end(), depth = 0; at < code.length() && depth >= 0; at++) {
                char c = code.charAt(at);
                depth += c == '(' || c == '{' ? 1 : c == ')' || c == '}' ? -1 : 0;
                elements += c == ',' && depth == 0 ? 1 : 0;
            }
            return "$1" + elements + "$2";
        });
    }

    private String renameWords(String code) {
        StringBuilder renamed = new StringBuilder();
        int copied = 0;
        for (CodeWords words = new CodeWords(code); words.next(); ) {
            String other = rename(words.word(), words.isCalled());
            if (!other.equals(words.word())) {
                renamed.append(code, copied, words.start()).append(other);
                copied = words.start() + words.word().length();
            }
        }
        return renamed.append(code, copied, code.length()).toString();
    }

    private String rename(String word, boolean called) {
        String builtin = builtins.get(word);
        if (builtin != null) {
            return builtin;
        }
        if (ownMacros.contains(word)) {
            return word;
        }
        if (isOwn(word, called)) {
            return word + "_";
        }
        if (word.startsWith("texture") && !ownFunctions.contains(word)) {
            Matcher old = OLD_TEXTURE_FUNCTION.matcher(word);
            return old.matches() && (called || !usesSeparateTextures()) ? "texture" + old.group(1) : word;
        }
        if (word.startsWith("shadow") && !ownFunctions.contains(word) && !ownVariables.contains(word)) {
            defineShadowFunction(word);
        }
        return switch (word) {
            case "__VERSION__" -> Integer.toString(version.number());
            case "attribute" -> "in";
            case "varying" -> stage == Stage.FS ? "in" : "out";
            case "gl_FragDepthEXT" -> "gl_FragDepth";
            case "gl_InstanceIDARB", "gl_InstanceIDEXT" -> "gl_InstanceID";
            case "samplerExternalOES" -> "sampler2D";
            default -> word;
        };
    }

    /** Then {@code texture2D} is Vulkan's type, unless it is called. */
    private boolean usesSeparateTextures() {
        return version.number() >= 140;
    }

    /** Whether the source declares the word itself, which its own version allowed. */
    private boolean isOwn(String word, boolean called) {
        if (TABLE.keywords.contains(word)) {
            return (called ? ownFunctions : ownVariables).contains(word);
        }
        // From 1.30 on, a name is in the way only if it hides what the old texture functions have become.
        boolean mayHide = version.number() < 130 || (!called && word.startsWith("texture"));
        if (called) {
            return mayHide && TABLE.functions.contains(word) && ownFunctions.contains(word);
        }
        return mayHide
                && ownVariables.contains(word)
                && (TABLE.functions.contains(word) || TABLE.hidden.contains(word));
    }

    /** These gave the comparison in each of four components, but ES's extension gave it in one. */
    private void defineShadowFunction(String word) {
        Matcher old = OLD_SHADOW_FUNCTION.matcher(word);
        if (old.matches() && builtins.putIfAbsent(word, word) == null) {
            String arguments =
                    "(s, p" + (old.group(2) == null ? "" : old.group(2).equals("Lod") ? ", l" : ", x, y")
                            + (old.group(3) == null ? ")" : ", o)");
            declarations.append("#define " + word + arguments + (version.isEs() ? " (" : " vec4(") + "texture"
                    + old.group(1) + arguments + ")\n");
        }
    }
}
