package shaderstat.stats.edit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Source in any language with C's comments, reduced to its tokens, so that comments and layout do not count. */
public final class CodeText {
    private static final Pattern TOKEN = Pattern.compile("//[^\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)|\\\\\\n|\\n"
            + "|\"[^\"\\n]*+\"|\\w++|\\+\\+|--|&&|\\|\\||\\^\\^|<<|>>|[<>=!]=|##|[^\\s\\uFEFF]");

    private static final Pattern STATEMENT_END = Pattern.compile("[;{}\\n]");

    /** What unrelated shaders have in common. */
    private static final Pattern BOILERPLATE =
            Pattern.compile("(?:#|layout |in |out |uniform |precision |void main ).*|\\S*(?: \\S+)?");

    private static final Pattern NAME_IN_BINARY = Pattern.compile("(?<!\\w)(?!GL|gl_|SPV_|main)[A-Za-z]\\w{3,}");

    private static final Pattern INCLUDE = Pattern.compile("(?m)^[ \\t]*(?:#[ \\t]*|__|__exported[ \\t]+)?"
            + "(?:include|import)[ \\t]*(?:[\"<]([^\">\\n]+)[\">]|[ \\t]([\\w.:]+))");

    private CodeText() {}

    /**
     * Each line's tokens with a space between them. A directive that goes on over several lines is given whole on the
     * first, and a macro's name keeps the parenthesis that makes it a function.
     */
    public static List<String> lines(String source) {
        String text = source.replace("\r\n", "\n").replace('\r', '\n');
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        int joined = 0;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String word = token.group();
            if (word.startsWith("//") || word.startsWith("/*") || word.endsWith("\n")) {
                joined += (int) word.chars().filter(c -> c == '\n').count();
                boolean inDirective = !word.equals("\n") && !line.isEmpty() && line.charAt(0) == '#';
                for (; joined > 0 && !inDirective; joined--) {
                    lines.add(line.toString());
                    line.setLength(0);
                }
            } else {
                boolean opensParameters =
                        word.equals("(") && endsInMacroName(line, text.charAt(Math.max(0, token.start() - 1)));
                line.append(line.isEmpty() || opensParameters ? "" : " ").append(word);
            }
        }
        lines.add(line.toString());
        return lines;
    }

    private static boolean endsInMacroName(StringBuilder line, char previous) {
        String define = "# define ";
        return !Character.isWhitespace(previous)
                && line.lastIndexOf(" ") == define.length() - 1
                && line.indexOf(define) == 0;
    }

    /** Whether two texts differ only in comments and layout. */
    public static boolean sameCode(String a, String b) {
        return a.equals(b) || (!isBinary(a) && !isBinary(b) && code(a).equals(code(b)));
    }

    public static boolean isBinary(String text) {
        return text.indexOf(0) >= 0;
    }

    /** The tokens on one line, but for directives, which the end of a line ends. */
    private static String code(String source) {
        StringBuilder code = new StringBuilder();
        for (String line : lines(source)) {
            if (!line.isEmpty()) {
                code.append(line.startsWith("#") ? "\n" + line + "\n" : line + " ");
            }
        }
        return code.toString();
    }

    /** The statements that tell this source from others; of compiled code, the names in it. */
    static Set<String> statements(String source) {
        Set<String> statements = new HashSet<>();
        if (isBinary(source)) {
            NAME_IN_BINARY.matcher(source).results().forEach(name -> statements.add(name.group()));
        } else {
            STATEMENT_END
                    .splitAsStream(code(source))
                    .map(String::strip)
                    .filter(statement -> !BOILERPLATE.matcher(statement).matches())
                    .forEach(statements::add);
        }
        return statements;
    }

    /** The paths that it includes or imports, as written; the module {@code a.b} is the path {@code a/b}. */
    public static List<String> includes(String source) {
        return INCLUDE.matcher(source)
                .results()
                .map(match -> match.group(1) != null
                        ? match.group(1).replace('\\', '/')
                        : match.group(2).replaceAll("[.:]+", "/"))
                .toList();
    }
}
