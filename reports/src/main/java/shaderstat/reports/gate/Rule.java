package shaderstat.reports.gate;

import java.util.List;
import java.util.Locale;
import shaderstat.stats.InputException;

/**
 * A gate: {@code [SCOPE[=NAME]:]STATISTIC>LIMIT}, which fails if the statistic gets worse by more than the limit; or
 * {@code lost>LIMIT} or {@code unmatched>LIMIT}, which count shaders.
 *
 * @param text the rule as it was written
 * @param place where it was written, as a message begins
 * @param names a glob for the apps or shaders that it watches
 * @param statistic as typed; empty in a rule that counts shaders
 */
public record Rule(String text, String place, Scope scope, String names, String statistic, Limit limit) {
    private static final int MAX_LENGTH = 8192;
    private static final List<String> SCOPE_WORDS = List.of("total", "app", "shader");

    public enum Scope {
        TOTAL,
        /** Each app's own total. */
        APP,
        /** Each shader. */
        SHADER,
        /** The number of shaders that had figures and now have none. */
        LOST,
        /** The number of shaders that are in one run only. */
        UNMATCHED
    }

    /** Reads a rule; {@code source} is the option or the key that gave it. */
    public static Rule parse(String written, String source) {
        String text = withinLimit(written, source);
        String place = source + " '" + text + "'";
        int sign = text.lastIndexOf('>');
        if (sign < 0 || text.startsWith("=", sign + 1)) {
            throw new InputException(place + ": " + whyNoSign(text));
        }
        Limit limit = Limit.parse(text.substring(sign + 1), place);
        int colon = text.lastIndexOf(':', sign);
        String subject = text.substring(colon + 1, sign).strip();
        if (subject.isEmpty() || subject.contains(">")) {
            throw new InputException(place + ": expected one statistic before '>', as in 'Instrs>0.5%'");
        }
        boolean lost = subject.equalsIgnoreCase("lost");
        if (lost || subject.equalsIgnoreCase("unmatched")) {
            if (colon >= 0) {
                throw new InputException(place + ": '" + subject + "' counts all shaders, and takes no scope");
            }
            return new Rule(text, place, lost ? Scope.LOST : Scope.UNMATCHED, "*", "", limit);
        }
        String[] scope = (colon < 0 ? "total" : text.substring(0, colon)).split("=", 2);
        Scope kind = scope(scope[0].strip(), place);
        if (scope.length == 2 && (kind == Scope.TOTAL || scope[1].isBlank())) {
            throw new InputException(place + ": a name goes with 'app' or 'shader', as in 'app=bloom:Instrs>1%'");
        }
        return new Rule(text, place, kind, scope.length == 2 ? scope[1].strip() : "*", subject, limit);
    }

    /** The text without the space around it. */
    static String withinLimit(String written, String source) {
        if (written.length() > MAX_LENGTH) {
            throw new InputException(
                    source + ": a rule is longer than " + MAX_LENGTH + " characters, which is the limit");
        }
        return written.strip();
    }

    private static String whyNoSign(String text) {
        return text.contains("<") || text.contains("=")
                ? "a rule is written with '>', which means 'worse by more than' even where more is better"
                : "expected STATISTIC>LIMIT, as in 'Instrs>0.5%' (a shell needs the quotes)";
    }

    private static Scope scope(String word, String place) {
        if (!SCOPE_WORDS.contains(word.toLowerCase(Locale.ROOT))) {
            throw new InputException(place + ": unknown scope '" + word + "'", word, SCOPE_WORDS);
        }
        return Scope.valueOf(word.toUpperCase(Locale.ROOT));
    }
}
