package shaderstat.corpus.shaderc;

/** Steps through the words of code that has no comments. A pattern would take as long as glslang does. */
final class CodeWords {
    private final String code;
    private String previous = "";
    private String word = "";
    private int start;
    private int end;

    CodeWords(String code) {
        this.code = code;
    }

    boolean next() {
        int afterBlanks = skipBlanks(end);
        start = afterBlanks;
        while (start < code.length() && !isWordPart(code.charAt(start))) {
            start++;
        }
        end = start;
        while (end < code.length() && isWordPart(code.charAt(end))) {
            end++;
        }
        previous = start == afterBlanks ? word : "";
        word = code.substring(start, end);
        return end > start;
    }

    String word() {
        return word;
    }

    int start() {
        return start;
    }

    /** The word before this one, or empty if more than blanks stand between them. */
    String previous() {
        return previous;
    }

    /** Whether a parenthesis follows. */
    boolean isCalled() {
        return code.startsWith("(", skipBlanks(end));
    }

    private int skipBlanks(int from) {
        int at = from;
        while (at < code.length() && code.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }

    private static boolean isWordPart(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    }
}
