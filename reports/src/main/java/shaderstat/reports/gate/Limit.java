package shaderstat.reports.gate;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.reports.diff.Change;
import shaderstat.stats.InputException;

/** How much worse a figure may get: an amount, or a percentage of what it was. */
public record Limit(double amount, boolean relative) {
    private static final Pattern FORM = Pattern.compile("\\+?(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*(%?)");

    /** Reads {@code 8} or {@code 0.5%}; {@code place} begins the message if it is neither. */
    public static Limit parse(String text, String place) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            String hint = text.strip().startsWith("-")
                    ? "a limit says how much worse, so it has no minus sign even where more is better"
                    : "write an amount such as 8 or a percentage such as 0.5%, with a decimal point and no grouping";
            throw new InputException(place + ": '" + text.strip() + "' is not a limit; " + hint);
        }
        return new Limit(Double.parseDouble(form.group(1)), !form.group(2).isEmpty());
    }

    /** Whether a change for the worse goes past it. */
    boolean isExceededBy(Change worsening) {
        return isExceededBy(Math.abs(worsening.delta()), Math.abs(worsening.before()));
    }

    boolean isExceededBy(double part, double whole) {
        // One division of exact figures rounds as the typed limit did, so a change exactly at the limit passes.
        return (relative ? part * 100 / whole : part) > amount;
    }
}
