package shaderstat.reports.gate;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.stats.InputException;

/**
 * A bound on each shader's own figure, so that small regressions cannot add up: {@code [PATTERN:]STATISTIC<=N} or
 * {@code >=N}.
 *
 * @param text the budget as it was written
 * @param place where it was written, as a message begins
 * @param names a pattern for the shaders that it holds for
 * @param statistic as typed
 */
public record Budget(String text, String place, String names, String statistic, boolean atMost, double bound) {
    private static final Pattern FORM =
            Pattern.compile("(?s)(?:(.*):)?([^:<>=]+)([<>])=\\s*(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*(%?)");

    /** Reads a budget; {@code source} is the option or the key that gave it. */
    public static Budget parse(String written, String source) {
        String text = Rule.withinLimit(written, source).replace("≤", "<=").replace("≥", ">=");
        String place = source + " '" + text + "'";
        Matcher form = FORM.matcher(text);
        if (!form.matches()
                || form.group(2).isBlank()
                || (form.group(1) != null && form.group(1).isBlank())) {
            throw new InputException(
                    place
                            + ": expected [PATTERN:]STATISTIC<=N or >=N, as in 'post/*:VGPRs<=64', with a decimal point and no grouping (a shell needs the quotes)");
        }
        String statistic = form.group(2).strip();
        if (!form.group(5).isEmpty() && !statistic.equalsIgnoreCase("Occupancy")) {
            throw new InputException(place
                    + ": a budget is an amount; for a percentage of the figure before, write a rule such as 'shader:"
                    + statistic + ">5%'");
        }
        String names = form.group(1) == null ? "*" : form.group(1).strip();
        return new Budget(text, place, names, statistic, form.group(3).equals("<"), Double.parseDouble(form.group(4)));
    }

    /** How far a figure is past the bound; zero or less if it is within it. */
    double excess(double value) {
        return atMost ? value - bound : bound - value;
    }
}
