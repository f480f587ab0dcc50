package shaderstat.reports.page;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Statistic.Direction;

/**
 * A table that the reader can sort by any column. The first cell of a row names it.
 *
 * @param caption what the table holds; empty where a heading already says so
 */
public record Table(String caption, List<String> columns, List<List<Cell>> rows) {
    /**
     * One cell.
     *
     * @param value what a figure sorts by, or NaN for text
     * @param link a relative address or a {@code #fragment}
     */
    public record Cell(
            String text, double value, Tone tone, @Nullable String link) {
        public static Cell text(String text) {
            return new Cell(text, Double.NaN, Tone.PLAIN, null);
        }

        public static Cell figure(String text, double value) {
            return new Cell(text, value, Tone.PLAIN, null);
        }

        public static Cell figure(double value) {
            return figure(Figures.grouped(value), value);
        }

        /** The change as a percentage, coloured by which way is better. */
        public static Cell percent(Change change, Direction direction) {
            return figure(change.percentText(), change.percent()).toned(Tone.of(change.outcome(direction)));
        }

        public Cell toned(Tone newTone) {
            return new Cell(text, value, newTone, link);
        }

        public Cell linked(String newLink) {
            return new Cell(text, value, tone, newLink);
        }

        public boolean isFigure() {
            return !Double.isNaN(value);
        }
    }

    /** Whether a column holds figures, which are aligned to the right. */
    public boolean holdsFigures(int column) {
        return rows.stream().anyMatch(row -> row.get(column).isFigure());
    }
}
