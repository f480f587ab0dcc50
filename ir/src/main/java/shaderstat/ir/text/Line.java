package shaderstat.ir.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.ShaderException;

/** The words of one line, and a position among them. Commas are spaces, and a semicolon starts a comment. */
final class Line {
    private static final String PUNCTUATION = "=(){}*";
    private static final String SPACE = " \t\r,";

    private final int number;
    private final List<String> words = new ArrayList<>();
    private int position;

    Line(int number, String text) {
        this.number = number;
        for (int start = 0, end; start < text.length() && text.charAt(start) != ';'; start = end) {
            end = endOfWord(text, start);
            if (SPACE.indexOf(text.charAt(start)) < 0) {
                words.add(text.substring(start, end));
            }
        }
    }

    private int endOfWord(String text, int start) {
        int end = start + 1;
        if (text.charAt(start) == '"') {
            end = text.indexOf('"', end) + 1;
            if (end == 0) {
                throw error("a quoted name does not end");
            }
        } else if (isInWord(text.charAt(start))) {
            while (end < text.length() && isInWord(text.charAt(end))) {
                end++;
            }
        }
        return end;
    }

    private static boolean isInWord(char c) {
        return c != ';' && PUNCTUATION.indexOf(c) < 0 && SPACE.indexOf(c) < 0;
    }

    int lineNumber() {
        return number;
    }

    boolean atEnd() {
        return position == words.size();
    }

    /** The next word, or the empty string at the end. */
    String peek() {
        return atEnd() ? "" : words.get(position);
    }

    String next() {
        if (atEnd()) {
            throw error("it ends too soon");
        }
        return words.get(position++);
    }

    boolean accept(String word) {
        boolean found = peek().equals(word);
        position += found ? 1 : 0;
        return found;
    }

    /** Takes the name of one of the constants, if one comes next. */
    <E extends Enum<E>> @Nullable E accept(E[] constants) {
        for (E constant : constants) {
            if (constant.name().equalsIgnoreCase(peek())) {
                position++;
                return constant;
            }
        }
        return null;
    }

    <E extends Enum<E>> E expect(E[] constants, String what) {
        E constant = accept(constants);
        if (constant == null) {
            throw unexpected(what);
        }
        return constant;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw unexpected("'" + word + "'");
        }
    }

    void expectEnd() {
        if (!atEnd()) {
            throw unexpected("the end of the line");
        }
    }

    /** Takes the names of flags, which come in the order of the list, and returns their bits. */
    int flags(List<Words.Flag> flags) {
        int bits = 0;
        for (Words.Flag flag : flags) {
            bits |= accept(flag.name()) ? flag.bit() : 0;
        }
        return bits;
    }

    /** Takes {@code key=}, if that comes next. */
    boolean acceptKey(String key) {
        boolean found = accept(key);
        if (found) {
            expect("=");
        }
        return found;
    }

    int setting(String key, int absent) {
        return acceptKey(key) ? (int) number(next()) : absent;
    }

    /** The number after a {@code *}, or 1 if there is none. */
    int repeats(int limit) {
        long count = accept("*") ? number(next()) : 1;
        if (count < 1 || count > limit) {
            throw error("a count of " + count + " is out of range");
        }
        return (int) count;
    }

    long number(String word) {
        try {
            return word.startsWith("0x") ? Long.parseUnsignedLong(word.substring(2), 16) : Long.parseLong(word);
        } catch (NumberFormatException e) {
            throw error("expected an integer, not '" + word + "'");
        }
    }

    int bitSize(String word) {
        return switch (word) {
            case "1", "8", "16", "32", "64" -> Integer.parseInt(word);
            default -> throw error("expected a size of 1, 8, 16, 32 or 64 bits, not '" + word + "'");
        };
    }

    ShaderException unexpected(String expected) {
        return error("expected " + expected + (atEnd() ? "" : ", not '" + peek() + "'"));
    }

    ShaderException error(String cause) {
        return ShaderException.invalid("line " + number + ": " + cause);
    }
}
