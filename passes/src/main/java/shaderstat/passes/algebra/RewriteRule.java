package shaderstat.passes.algebra;

import java.util.List;

/** One line of the table of algebraic rules. Rules with the same text are equal, wherever they were written. */
public final class RewriteRule {
    /** Variables are the letters from {@code a}. */
    static final int MAX_VARIABLES = 8;

    /** What a rule may do to a float result. */
    enum Precision {
        EXACT,
        /** It may round otherwise, but keeps NaN and infinity. */
        ROUNDS,
        /** It may also lose a NaN, an infinity or the sign of a zero. */
        LOOSE
    }

    final Precision precision;
    final Term pattern;
    final Term result;

    /** Each must come out as true. They are made of constants and facts alone. */
    final List<Term> conditions;

    /** Whether only the pass {@code late-algebra} applies it. */
    final boolean late;

    private final String text;
    private final String place;

    RewriteRule(
            Precision precision,
            Term pattern,
            Term result,
            List<Term> conditions,
            boolean late,
            String text,
            String place) {
        this.precision = precision;
        this.pattern = pattern;
        this.result = result;
        this.conditions = conditions;
        this.late = late;
        this.text = text;
        this.place = place;
    }

    /** Throws {@link shaderstat.stats.InputException} for a mistake, with {@code place} in its message. */
    public static RewriteRule parse(String text, String place) {
        return new RuleParser(text, place).rule();
    }

    /** A rule's text with single spaces, and none inside its brackets. */
    public static String tidy(String text) {
        return String.join(" ", RuleParser.tokens(text))
                .replace("( ", "(")
                .replace(" )", ")")
                .replace("~ (", "~(");
    }

    public String text() {
        return text;
    }

    /** Its file and line. */
    public String place() {
        return place;
    }

    public boolean isInexact() {
        return precision != Precision.EXACT;
    }

    /** Whether a user's tidy text means this rule: it is the whole of it, or all that stands before the arrow. */
    public boolean isNamedBy(String name) {
        String head = text.substring(0, text.indexOf(" ->"));
        return name.equals(text) || name.equals(head) || name.equals(head.substring(head.indexOf('(')));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RewriteRule that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
