package shaderstat.reports.profile;

import java.util.Locale;
import shaderstat.reports.number.Figures;
import shaderstat.reports.profile.ShaderProfile.Tally;

/** The layout of a source diff that has the change in cost beside each line. */
public final class CostLines {
    public static final String HEADING = columns(' ', "Instrs", "Cycles", "Line", "");

    private CostLines() {}

    /** {@code mark} is that of a unified diff, and {@code inclusive} counts what the line calls. */
    public static String line(char mark, Tally own, Tally inclusive, String number, String text) {
        String calls = inclusive.equals(own)
                ? ""
                : "    [with calls: " + signed(inclusive.instrs()) + " instrs, " + signed(inclusive.cycles())
                        + " cycles]";
        return columns(
                mark,
                own.instrs() == 0 ? "" : signed(own.instrs()),
                own.cycles() == 0 ? "" : signed(own.cycles()),
                number,
                text + calls);
    }

    private static String signed(long change) {
        return (change > 0 ? "+" : "") + Figures.grouped((double) change);
    }

    private static String columns(char mark, String instrs, String cycles, String number, String text) {
        return String.format(Locale.ROOT, "%c %7s %9s %5s  %s", mark, instrs, cycles, number, text)
                .stripTrailing();
    }
}
