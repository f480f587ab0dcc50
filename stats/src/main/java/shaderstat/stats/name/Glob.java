package shaderstat.stats.name;

import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import shaderstat.stats.InputException;

/**
 * A pattern for the names of files or of shaders. The JDK's matcher works on paths, which differ by host and by locale.
 *
 * <p>For files, {@code *} and {@code ?} stay within a folder, {@code **} crosses folders, and there are {@code [a-z]}
 * and <code>{a,b}</code>. A pattern that matches a folder matches all that it holds.
 */
public final class Glob {
    private static final String ANY_FOLDERS = "(?:.*/)?";
    private static final String CONTENTS = "(?:/.*)?";

    private final String text;
    private final Pattern pattern;

    private Glob(String text, String regex) {
        this.text = text;
        try {
            pattern = Pattern.compile(regex, Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new InputException("glob '" + text + "': its brackets or braces are malformed");
        }
    }

    /** As in {@code .gitignore}: without a slash before its end, the pattern matches at any depth. */
    public static Glob anywhere(String text) {
        String body = text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
        String start = body.contains("/") ? "" : ANY_FOLDERS;
        return new Glob(text, start + regex(body.replaceFirst("^\\.?/", "")) + CONTENTS);
    }

    /** Matches from a folder on, whose name is taken literally. */
    public static Glob below(String folder, String text) {
        return new Glob(
                text, Pattern.quote(folder) + regex(text.replace('\\', '/').replaceFirst("^\\./", "")) + CONTENTS);
    }

    /**
     * For shader names, which hold brackets and commas of their own: {@code *} stands for any text, slashes included,
     * and all else for itself.
     */
    public static Glob ofShaders(String text) {
        String[] parts = text.split("\\*", -1);
        StringBuilder regex = new StringBuilder(Pattern.quote(parts[0]));
        for (int i = 1; i < parts.length; i++) {
            // The first place that fits a middle part is as good as any later one, so nothing is tried twice.
            String part = Pattern.quote(parts[i]);
            regex.append(i < parts.length - 1 ? "(?>.*?" + part + ")" : ".*" + part);
        }
        return new Glob(text, regex.toString());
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

    public boolean matches(String name) {
        return pattern.matcher(name).matches();
    }

    /** Whether it spells out the extension of this file, and so does not take it by a wildcard or with its folder. */
    public boolean namesExtension(String name) {
        String extension = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('/')) + 1);
        return List.of(text.split("[./{},]", -1)).contains(extension);
    }

    @Override
    public String toString() {
        return text;
    }
}
