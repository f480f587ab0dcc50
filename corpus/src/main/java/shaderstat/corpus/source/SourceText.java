package shaderstat.corpus.source;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.tree.LfsPointer;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** What can be told of GLSL or HLSL without compiling it. Conditionals are ignored, so both sides of each count. */
public final class SourceText {
    private static final Pattern INCLUDE = Pattern.compile("#\\s*include\\s*[\"<]([^\">\\n]+)[\">]");
    private static final Pattern VERSION =
            Pattern.compile("#[ \\t]*version[ \\t]+(\\d{3})\\b([ \\t]+(?:es|core|compatibility))?");
    private static final Pattern STAGE_PRAGMA = Pattern.compile("#\\s*pragma\\s+shader_stage\\s*\\(\\s*(\\w+)");

    /** A function that an attribute marks as an entry point; further attributes may stand between. */
    private static final Pattern MARKED_ENTRY = Pattern.compile(
            "\\[\\s*(?:shader\\s*\\(\\s*\"(\\w+)\"|numthreads\\b)[^\\]]*\\](?:\\s*\\[[^\\]]*\\]){0,9}\\s*\\w+\\s+(\\w+)\\s*\\(");

    /** The definition of {@code main}, or of a function named like {@code VSMain}, {@code MainPS} or {@code PS}. */
    private static final Pattern NAMED_ENTRY =
            Pattern.compile("(?im)(?:^|[;}\\]])[ \\t]*+(?!return\\b|else\\b)\\w++\\s++"
                    + "(main|(?:main_?)?(vs|hs|ds|gs|ps|fs|cs|vert|frag|vertex|pixel)(?:_?main)?)\\s*\\(");

    /** A {@code #version} directive and where it stands; the profile may be empty. */
    record Version(int number, String profile, int start, int end, boolean onlyCommentsBefore) {}

    private final String code;

    public SourceText(String text) {
        code = blankComments(text);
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

    /** Keeps every position as it is. */
    static String blankComments(String text) {
        char[] chars = text.toCharArray();
        int at = text.indexOf('/');
        while (at >= 0) {
            boolean line = text.startsWith("//", at);
            int end = at + 1;
            if (line || text.startsWith("/*", at)) {
                int close = text.indexOf(line ? "\n" : "*/", at + 2);
                end = close < 0 ? chars.length : line ? close : close + 2;
                for (int i = at; i < end; i++) {
                    chars[i] = chars[i] == '\n' ? '\n' : ' ';
                }
            }
            at = text.indexOf('/', end);
        }
        return new String(chars);
    }

    /** The matches of a pattern that starts with {@code #}; seeking that first is many times faster. */
    private List<MatchResult> directives(Pattern pattern) {
        List<MatchResult> found = new ArrayList<>();
        Matcher matcher = pattern.matcher(code);
        for (int at = code.indexOf('#'); at >= 0; at = code.indexOf('#', at + 1)) {
            if (matcher.region(at, code.length()).lookingAt()) {
                found.add(matcher.toMatchResult());
            }
        }
        return found;
    }

    /** The paths as written. */
    List<String> includes() {
        List<String> paths = new ArrayList<>();
        for (MatchResult include : directives(INCLUDE)) {
            paths.add(include.group(1));
        }
        return paths;
    }

    public Optional<Version> version() {
        return directives(VERSION).stream()
                .findFirst()
                .map(match -> new Version(
                        Integer.parseInt(match.group(1)),
                        match.group(2) == null ? "" : match.group(2).strip(),
                        match.start(),
                        match.end(),
                        code.substring(0, match.start()).isBlank()));
    }

    public Optional<Stage> stagePragma() {
        return directives(STAGE_PRAGMA).stream().findFirst().flatMap(match -> StageNames.ofWord(match.group(1)));
    }

    /** HLSL's entry points by name, each with its stage where the source tells it. */
    public Map<String, Optional<Stage>> hlslEntryPoints() {
        Map<String, Optional<Stage>> entries = new LinkedHashMap<>();
        for (Matcher marked = MARKED_ENTRY.matcher(code); marked.find(); ) {
            String word = marked.group(1);
            entries.put(marked.group(2), word == null ? Optional.of(Stage.CS) : StageNames.ofWord(word));
        }
        for (Matcher named = NAMED_ENTRY.matcher(code); named.find(); ) {
            String word = named.group(2);
            entries.putIfAbsent(named.group(1), word == null ? Optional.empty() : StageNames.ofWord(word));
        }
        return entries;
    }
}
