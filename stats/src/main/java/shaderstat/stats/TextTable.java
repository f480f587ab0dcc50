package shaderstat.stats;

import java.util.List;

/** Rows of text in aligned columns, for a terminal. */
public final class TextTable {
    private static final int GAP = 2;

    private TextTable() {}

    /** The first row is the heading. A column with nothing below its heading is left out. */
    public static String of(List<List<String>> rows) {
        List<String> heading = rows.get(0);
        int[] widths = new int[heading.size()];
        for (List<String> cells : rows.subList(1, rows.size())) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], cells.get(i).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> cells : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                if (widths[i] > 0) {
                    int width = Math.max(widths[i], heading.get(i).length()) + GAP;
                    line.append(cells.get(i))
                            .append(" ".repeat(width - cells.get(i).length()));
                }
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
