package shaderstat.reports.number;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as text, rounded as Mesa's scripts round them, so that a figure can be checked against a commit message. */
public final class Figures {
    /** What fossilize-replay writes for a statistic that is not a whole number. */
    private static final int MOST_DECIMALS = 6;

    private Figures() {}

    /** The change from one figure to another as a percentage: infinite from zero, and 0 between equal figures. */
    public static double percentChange(double before, double after) {
        if (before == after) {
            return 0;
        }
        double percent = (after / before - 1) * 100;
        // Dividing by a negative figure would give a rise the sign of a fall.
        return before < 0 ? -percent : percent;
    }

    /** A percentage as fossil-db prints it: {@code +3.12%}, {@code -0.00%}, {@code +inf%}. */
    public static String signedPercent(double percent) {
        return (percent < 0 ? "-" : "+") + (Double.isInfinite(percent) ? "inf" : twoDecimals(Math.abs(percent))) + "%";
    }

    /** A percentage as si-report.py and nv-report.py print it, with no plus and no unit: {@code 3.12}, {@code inf}. */
    public static String barePercent(double percent) {
        return Double.isInfinite(percent) ? "inf" : twoDecimals(percent);
    }

    /** A part of a whole as an unsigned percentage; nothing out of nothing is {@code 0.00%}. */
    public static String share(int part, int whole) {
        return twoDecimals((double) part / Math.max(1, whole) * 100) + "%";
    }

    /** Rounds the exact binary value, ties to even, where {@link String#format} would round ties up. */
    public static String twoDecimals(double value) {
        double hundredths = Math.abs(value) * 100;
        double nearest = Math.rint(hundredths);
        // The exact expansion is slow, and needed only where the product's own rounding could cross a tie.
        BigDecimal rounded = hundredths < 1e9 && Math.abs(hundredths - nearest) < 0.499
                ? BigDecimal.valueOf((long) nearest, 2)
                : new BigDecimal(Math.abs(value)).setScale(2, RoundingMode.HALF_EVEN);
        return (value < 0 ? "-" : "") + rounded.toPlainString();
    }

    /** A figure with no exponent, no grouping and no needless decimals. */
    public static String plain(double value) {
        if (value == (long) value) {
            return Long.toString((long) value);
        }
        BigDecimal decimal = BigDecimal.valueOf(value);
        int leadingZeros = Math.max(0, decimal.scale() - decimal.precision());
        return decimal.setScale(MOST_DECIMALS + leadingZeros, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** To four decimals, which is as fine as a chart or a spreadsheet needs a percentage. */
    public static double rounded(double value) {
        return Math.rint(value * 1e4) / 1e4;
    }

    /** A difference, with its sign. */
    public static String signed(double value) {
        return value > 0 ? "+" + plain(value) : plain(value);
    }

    /** A figure for people to read: {@code 1,234,567.5}. */
    public static String grouped(double value) {
        StringBuilder text = new StringBuilder(plain(value));
        int point = text.indexOf(".");
        int firstDigit = value < 0 ? 1 : 0;
        for (int at = (point < 0 ? text.length() : point) - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** A count with its noun: {@code 1 shader}, {@code 2,048 shaders}. */
    public static String count(int count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
