package shaderstat.stats.importer;

import org.jspecify.annotations.Nullable;

/**
 * A number as some locale writes it, read both ways. {@code 1,5} has only a reading with a decimal comma and
 * {@code 1,234.5} only one with a decimal point, while {@code 1,234} has two that differ.
 *
 * @param withPoint its value if the decimal mark is a point, or NaN
 * @param withComma its value if the decimal mark is a comma, or NaN
 */
record SpelledNumber(double withPoint, double withComma) {
    private static final String OTHER_GROUP_MARKS = " '\u2019\u00a0\u202f";
    private static final int EXACT_DIGITS = 15;
    private static final int MAX_CHARS = 400;

    /** Null if the text is a number in neither reading. */
    static @Nullable SpelledNumber parse(String text) {
        if (text.isEmpty() || text.length() > MAX_CHARS) {
            return null;
        }
        if (text.length() <= EXACT_DIGITS && skipDigits(text, 0) == text.length()) {
            double count = (double) Long.parseLong(text);
            return new SpelledNumber(count, count);
        }
        double withPoint = read(text, '.', ',');
        double withComma = read(text, ',', '.');
        return Double.isNaN(withPoint) && Double.isNaN(withComma) ? null : new SpelledNumber(withPoint, withComma);
    }

    boolean isAmbiguous() {
        return !Double.isNaN(withPoint) && !Double.isNaN(withComma) && withPoint != withComma;
    }

    /** The reading with a decimal point if there is one, or else the other. */
    double value() {
        return Double.isNaN(withPoint) ? withComma : withPoint;
    }

    /** Its value if it is known to have no fraction, so that a doubtful mark separates thousands. */
    double asWhole() {
        return isAmbiguous() && Math.abs(withComma) > Math.abs(withPoint) ? withComma : value();
    }

    /** Whether the text is a spreadsheet's rounded form of a long number, such as {@code 1.23457E+15}. */
    static boolean isRounded(String text) {
        int exponent = Math.max(text.indexOf("E+"), text.indexOf("e+"));
        SpelledNumber number = exponent > 0 ? parse(text) : null;
        return number != null && Math.abs(number.value()) >= Math.pow(10, Math.max(exponent, 9));
    }

    private static double read(String text, char decimalMark, char groupMark) {
        StringBuilder plain = new StringBuilder();
        int at = 0;
        if ("+-\u2212".indexOf(text.charAt(0)) >= 0) {
            plain.append(text.charAt(at++) == '+' ? '+' : '-');
        }
        int first = at;
        at = copyDigits(text, at, plain);
        boolean mayGroup = at > first && at - first <= 3 && text.charAt(first) != '0';
        while (mayGroup && at < text.length() && isGroupMark(text.charAt(at), groupMark)) {
            int end = copyDigits(text, at + 1, plain);
            if (end != at + 4) {
                return Double.NaN;
            }
            at = end;
        }
        boolean hasDigits = at > first;
        if (at < text.length() && text.charAt(at) == decimalMark) {
            int end = copyDigits(text, at + 1, plain.append('.'));
            hasDigits |= end > at + 1;
            at = end;
        }
        at = copyExponent(text, at, plain);
        double value = hasDigits && at == text.length() ? Double.parseDouble(plain.toString()) : Double.NaN;
        return Double.isFinite(value) ? value : Double.NaN;
    }

    private static boolean isGroupMark(char c, char groupMark) {
        return c == groupMark || OTHER_GROUP_MARKS.indexOf(c) >= 0;
    }

    private static int copyExponent(String text, int at, StringBuilder plain) {
        if (at + 1 >= text.length() || Character.toLowerCase(text.charAt(at)) != 'e') {
            return at;
        }
        int digits = text.charAt(at + 1) == '+' || text.charAt(at + 1) == '-' ? at + 2 : at + 1;
        int end = copyDigits(text, digits, plain.append(text, at, digits));
        return end > digits ? end : at;
    }

    private static int copyDigits(String text, int from, StringBuilder plain) {
        int end = skipDigits(text, from);
        plain.append(text, from, end);
        return end;
    }

    private static int skipDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }
}
