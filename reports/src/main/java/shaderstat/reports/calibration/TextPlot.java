package shaderstat.reports.calibration;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import shaderstat.reports.number.Figures;

/** A scatter plot in characters, with the same logarithmic scale on both axes. */
final class TextPlot {
    private static final int ROWS = 18;
    private static final int COLUMNS = 54;

    /** For cells with at least 1, 4 and 16 shaders. */
    private static final String MARKS = "+o#";

    private TextPlot() {}

    static String of(Agreement agreement) {
        DoubleSummaryStatistics range = agreement.samples().stream()
                .flatMapToDouble(sample -> DoubleStream.of(sample.model(), sample.driver()))
                .summaryStatistics();
        int[][] counts = new int[ROWS][COLUMNS];
        for (Sample sample : agreement.samples()) {
            counts[cell(sample.model(), range, ROWS)][cell(sample.driver(), range, COLUMNS)]++;
        }
        String low = Figures.grouped(range.getMin());
        String high = Figures.grouped(range.getMax());
        int margin = Math.max(low.length(), high.length());
        StringBuilder text = new StringBuilder(agreement.statistic().name())
                .append(": model (up) against driver (across), logarithmic; + 1 shader, o 4, # 16\n");
        for (int row = ROWS - 1; row >= 0; row--) {
            String label = row == 0 ? low : row == ROWS - 1 ? high : "";
            text.append(" ".repeat(margin - label.length())).append(label).append(" |");
            text.append(line(counts[row], (2 * row + 1) * COLUMNS / (2 * ROWS))).append('\n');
        }
        text.append(" ".repeat(margin)).append(" +").append("-".repeat(COLUMNS)).append('\n');
        text.append(" ".repeat(margin + 2)).append(low);
        return text.append(" ".repeat(Math.max(1, COLUMNS - low.length() - high.length())))
                .append(high)
                .append('\n')
                .toString();
    }

    private static String line(int[] counts, int diagonal) {
        char[] line = new char[COLUMNS];
        Arrays.fill(line, ' ');
        line[diagonal] = '.';
        for (int column = 0; column < COLUMNS; column++) {
            int count = counts[column];
            if (count > 0) {
                line[column] = MARKS.charAt(count >= 16 ? 2 : count >= 4 ? 1 : 0);
            }
        }
        return new String(line).stripTrailing();
    }

    private static int cell(double value, DoubleSummaryStatistics range, int cells) {
        double span = scaled(range.getMax()) - scaled(range.getMin());
        return span == 0 ? 0 : Math.min(cells - 1, (int) ((scaled(value) - scaled(range.getMin())) / span * cells));
    }

    /** A logarithm that also takes 0 and the negative values of changes. */
    private static double scaled(double value) {
        return Math.copySign(StrictMath.log1p(Math.abs(value)), value);
    }
}
