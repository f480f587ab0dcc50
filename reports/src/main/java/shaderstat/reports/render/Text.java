package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import shaderstat.reports.Comparison;
import shaderstat.reports.GpuBlock;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.page.Table;
import shaderstat.stats.TextTable;

/** Plain text being put together, coloured if it is for a terminal. */
public final class Text {
    private static final String GREEN = "\033[1;32m";
    private static final String RED = "\033[31m";
    private static final String YELLOW = "\033[1;33m";
    private static final String NORMAL = "\033[0m";

    private final StringBuilder text = new StringBuilder();
    private final boolean colour;

    Text(boolean colour) {
        this.colour = colour;
    }

    /** One comparison's text as it is, or each distinct text of several under the names of its GPUs. */
    static String perGpu(List<Comparison> comparisons, Function<Comparison, String> render) {
        List<String> blocks = new ArrayList<>();
        for (GpuBlock block : GpuBlock.merged(comparisons, render)) {
            if (!block.body().isEmpty()) {
                blocks.add((comparisons.size() > 1 ? printable(block.label()) + ":\n" : "") + block.body());
            }
        }
        return String.join("\n", blocks);
    }

    Text add(String words) {
        text.append(printable(words));
        return this;
    }

    Text add(String words, Movement outcome) {
        return paint(words, outcome == Movement.BETTER ? GREEN : outcome == Movement.WORSE ? RED : "");
    }

    Text line(String words) {
        return add(words).end();
    }

    Text heading(String words) {
        return paint(words, YELLOW).end();
    }

    /** Ends the line. */
    Text end() {
        text.append('\n');
        return this;
    }

    private Text paint(String words, String code) {
        if (!colour || code.isEmpty()) {
            return add(words);
        }
        text.append(code).append(printable(words)).append(NORMAL);
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    /** Spells out control characters, so that a name can neither forge a line of a report nor drive a terminal. */
    public static String printable(String words) {
        StringBuilder spelt = null;
        for (int i = 0; i < words.length(); i++) {
            char c = words.charAt(i);
            // XML has no place for the last two characters of the plane.
            if (Character.isISOControl(c) || c >= 0xFFFE) {
                spelt = spelt == null ? new StringBuilder(words.substring(0, i)) : spelt;
                spelt.append(c == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits(c));
            } else if (spelt != null) {
                spelt.append(c);
            }
        }
        return spelt == null ? words : spelt.toString();
    }

    /** A table's headings and rows in aligned columns. */
    public static String aligned(Table table) {
        List<List<String>> rows = new ArrayList<>(List.of(table.columns()));
        for (List<Table.Cell> row : table.rows()) {
            rows.add(row.stream().map(cell -> printable(cell.text())).toList());
        }
        return TextTable.of(rows);
    }

    static int width(String words) {
        String shown = printable(words);
        return shown.codePointCount(0, shown.length());
    }

    static String left(String words, int width) {
        return words + " ".repeat(Math.max(0, width - width(words)));
    }

    static String right(String words, int width) {
        return " ".repeat(Math.max(0, width - width(words))) + words;
    }

    /** An odd space goes on the right. */
    static String centred(String words, int width) {
        return left(" ".repeat(Math.max(0, width - width(words)) / 2) + words, width);
    }
}
