package shaderstat.corpus.source;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.tree.LfsPointer;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** What can be told of a source without compiling it. Conditionals are ignored, so both sides of each count. */
public final class SourceText {
    /** The largest source or include file. */
    public static final int MAX_BYTES = 4 << 20;

    /** Its group 1 is the path, or else group 2 is the macro that stands for one. */
    static final Pattern INCLUDE = Pattern.compile("#[ \\t]*include\\b[ \\t]*(?:[\"<]([^\">\\n]+)[\">]|(\\w+))");

    private static final Pattern PATH_MACRO =
            Pattern.compile("#[ \\t]*define[ \\t]+(\\w+)[ \\t]*(?:[\"<]([^\">\\n]+)[\">])?");
    private static final Pattern SLANG_IMPORT =
            Pattern.compile("\\b(?:import|__include|implementing)\\s+(?:\"([^\"\\n]+)\"|([\\w.]+))\\s*;");

    /** C#, F# or JavaScript, whose strings may hold whole shaders. */
    private static final Pattern HOST_LANGUAGE =
            Pattern.compile("(?m)^[ \\t]*+(?:using\\s+[\\w.]+\\s*;|(?:open|module)\\s+[\\w.]+[ \\t]*$"
                    + "|(?:public|internal)\\s|(?:let|var|function)\\s+\\w+\\s*[=(])");

    private static final Pattern VERSION =
            Pattern.compile("#[ \\t]*version[ \\t]+(\\d{3})\\b([ \\t]+(?:es|core|compatibility))?");
    private static final Pattern STAGE_PRAGMA = Pattern.compile("#\\s*pragma\\s+shader_stage\\s*\\(\\s*(\\w+)");
    private static final Pattern ONCE = Pattern.compile("#[ \\t]*pragma[ \\t]+once\\b");
    private static final Pattern MAIN = Pattern.compile("(?<=\\s)main\\s*\\(\\s*(?:void\\s*)?\\)");
    private static final Pattern GLSL_WORDS =
            Pattern.compile("\\b(?:gl_[A-Z]|layout\\s*\\(|(?:uniform|varying|in|out)\\s+(?:vec[234]|mat[234])\\b)");
    private static final Pattern HLSL_WORDS =
            Pattern.compile(":\\s*(?:(?i:SV_)\\w+|register\\s*\\(|(?:TEXCOORD|POSITION)\\d*\\s*[;,)])"
                    + "|\\[\\s*(?:numthreads|shader)\\s*\\(|\\[\\[vk::|\\bcbuffer\\s");

    /** A {@code #version} directive; the profile may be empty. */
    public record Version(int number, String profile) {
        public boolean isEs() {
            return profile.equals("es") || number == 100;
        }
    }

    private final String text;
    private final String code;
    private final List<MatchResult> includes;
    private volatile @Nullable List<String> imports;
    private volatile @Nullable Map<String, Optional<Stage>> hlslEntryPoints;

    public SourceText(String text) {
        this.text = text;
        code = blankComments(text);
        includes = directives(INCLUDE);
    }

    public static String decode(String name, byte[] bytes) {
        LfsPointer.refuse(bytes);
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0) {
            throw ShaderException.invalid(
                    name + ": holds NUL bytes, so it is not UTF-8 text; if it is UTF-16, save it as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private static String blankComments(String text) {
        char[] chars = text.toCharArray();
        int at = 0;
        while (at < chars.length - 1) {
            int end = at + 1;
            if (chars[at] == '/' && (chars[end] == '/' || chars[end] == '*')) {
                boolean line = chars[end] == '/';
                int close = text.indexOf(line ? "\n" : "*/", at + 2);
                end = close < 0 ? chars.length : line ? close : close + 2;
                for (int i = at; i < end; i++) {
                    chars[i] = chars[i] == '\n' ? '\n' : ' ';
                }
            } else if (chars[at] == '"') {
                end = endOfQuoted(chars, at, '"');
            } else if (chars[at] == '<'
                    && (text.startsWith("include ", at - 8) || text.startsWith("include", at - 7))) {
                end = endOfQuoted(chars, at, '>');
            }
            at = end;
        }
        return new String(chars);
    }

    /** A path may hold {@code //}. */
    private static int endOfQuoted(char[] chars, int start, char closing) {
        int end = start + 1;
        while (end < chars.length && chars[end] != closing && chars[end] != '\n') {
            end++;
        }
        return end + 1;
    }

    public String text() {
        return text;
    }

    /** The text with blanks for its comments, and every position as it was. */
    public String code() {
        return code;
    }

    /** The matches of a pattern that starts with {@code #}; seeking that first is many times faster. */
    List<MatchResult> directives(Pattern pattern) {
        List<MatchResult> found = new ArrayList<>();
        Matcher matcher = pattern.matcher(code);
        for (int at = code.indexOf('#'); at >= 0; at = code.indexOf('#', at + 1)) {
            if (matcher.region(at, code.length()).lookingAt()) {
                found.add(matcher.toMatchResult());
            }
        }
        return found;
    }

    /** The matches of {@link #INCLUDE}. */
    List<MatchResult> includes() {
        return includes;
    }

    /** The paths that Slang's imports may stand for. */
    List<String> imports() {
        List<String> paths = imports;
        if (paths == null) {
            paths = new ArrayList<>();
            boolean any = code.contains("import") || code.contains("__include") || code.contains("implementing");
            for (Matcher module = SLANG_IMPORT.matcher(any ? code : ""); module.find(); ) {
                String path = module.group(1) != null
                        ? module.group(1)
                        : module.group(2).replace('.', '/');
                for (String spelling : List.of(path, path.replace('_', '-'))) {
                    Collections.addAll(paths, spelling, spelling + ".slang");
                }
            }
            imports = paths;
        }
        return paths;
    }

    /** The path that each definition of a macro gives; empty for one that gives something else. */
    List<Optional<String>> pathsDefinedAs(String macro) {
        return !code.contains(macro)
                ? List.of()
                : directives(PATH_MACRO).stream()
                        .filter(define -> define.group(1).equals(macro))
                        .map(define -> Optional.ofNullable(define.group(2)))
                        .toList();
    }

    public Optional<Version> version() {
        List<MatchResult> found = directives(VERSION);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        String profile = found.get(0).group(2);
        return Optional.of(
                new Version(Integer.parseInt(found.get(0).group(1)), profile == null ? "" : profile.strip()));
    }

    /** The text with blanks for its {@code #version} directives. */
    public String withoutVersion() {
        StringBuilder rest = new StringBuilder(text);
        for (MatchResult version : directives(VERSION)) {
            rest.replace(version.start(), version.end(), " ".repeat(version.end() - version.start()));
        }
        return rest.toString();
    }

    public boolean isIncludedOnce() {
        return !directives(ONCE).isEmpty();
    }

    public Optional<Stage> stagePragma() {
        List<MatchResult> found = directives(STAGE_PRAGMA);
        return found.isEmpty()
                ? Optional.empty()
                : StageNames.ofWord(found.get(0).group(1));
    }

    public boolean hasGlslMain() {
        // Seeking the name first is many times faster.
        Matcher main = MAIN.matcher(code).useTransparentBounds(true);
        for (int at = code.indexOf("main"); at >= 0; at = code.indexOf("main", at + 1)) {
            if (main.region(at, code.length()).lookingAt()) {
                return true;
            }
        }
        return false;
    }

    boolean looksLikeHostLanguage() {
        return HOST_LANGUAGE.matcher(code).find();
    }

    boolean looksLikeGlsl() {
        return version().isPresent() || (GLSL_WORDS.matcher(code).find() && !looksLikeHlsl());
    }

    boolean looksLikeHlsl() {
        return HLSL_WORDS.matcher(code).find();
    }

    /** HLSL's or Slang's entry points by name, each with its stage where the source tells it. */
    public Map<String, Optional<Stage>> hlslEntryPoints() {
        Map<String, Optional<Stage>> found = hlslEntryPoints;
        if (found == null) {
            found = EntryFunctions.ofHlsl(code);
            hlslEntryPoints = found;
        }
        return found;
    }
}
