package shaderstat.corpus;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import shaderstat.ir.UserException;

/**
 * A pattern over names below a root. The JDK's matcher works on paths, which differ by host and by locale.
 *
 * <p>{@code *} and {@code ?} stay within a folder, {@code **} crosses folders, and there are {@code [a-z]} and <code>
 * {a,b}</code>. A pattern that matches a folder matches all that it holds.
 */
final class Glob {
    private static final String ANY_FOLDERS = "(?:.*/)?";

    private final String text;
    private final Pattern pattern;

    private Glob(String text, String regex) {
        this.text = text;
        try {
            pattern = Pattern.compile(regex + "(?:/.*)?", Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new UserException("glob '" + text + "': its brackets or braces are malformed");
        }
    }

    /** As in {@code .gitignore}: without a slash before its end, the pattern matches at any depth. */
    static Glob anywhere(String text) {
        String body = text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
        String start = body.contains("/") ? "" : ANY_FOLDERS;
        return new Glob(text, start + regex(body.replaceFirst("^\\.?/", "")));
    }

    /** Matches from a folder on, whose name is taken literally. */
    static Glob below(String folder, String text) {
        return new Glob(
                text, Pattern.quote(folder) + regex(text.replace('\\', '/').replaceFirst("^\\./", "")));
    }

    private static String regex(String glob) {
        StringBuilder regex = new StringBuilder();
        int braces = 0;
        boolean inClass = false;
        for (int i = 0; i < glob.length(); i++) {
            char c = glob.charAt(i);
            if (inClass) {
                inClass = c != ']';
                regex.append(c == '!' && glob.charAt(i - 1) == '[' ? '^' : c);
            } else if (glob.startsWith("**/", i)) {
                regex.append(ANY_FOLDERS);
                i += 2;
            } else if (glob.startsWith("**", i)) {
                regex.append(".*");
                i++;
            } else {
                inClass = c == '[';
                braces += c == '{' ? 1 : c == '}' ? -1 : 0;
                regex.append(
                        switch (c) {
                            case '*' -> "[^/]*";
                            case '?' -> "[^/]";
                            case '[' -> "[";
                            case '{' -> "(?:";
                            case '}' -> ")";
                            case ',' -> braces > 0 ? "|" : ",";
                            default -> c < 0x80 && !Character.isLetterOrDigit(c) ? "\\" + c : String.valueOf(c);
                        });
            }
        }
        return regex.toString();
    }

    boolean matches(String name) {
        return pattern.matcher(name).matches();
    }

    @Override
    public String toString() {
        return text;
    }
}
