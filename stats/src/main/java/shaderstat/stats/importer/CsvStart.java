package shaderstat.stats.importer;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV's table begins, below any title, and how its cells are separated.
 *
 * @param line the header's, counted from 1
 */
record CsvStart(char separator, int line, Header header) {
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};

    /** The widest row that reads as a header, since a title may happen to have a cell such as "Name". */
    static @Nullable CsvStart find(List<String> lines) throws IOException {
        CsvStart best = null;
        for (char separator : SEPARATORS) {
            for (int i = 0; i < lines.size(); i++) {
                Header header = headerAt(lines, i, separator);
                if (header != null && (header.isReplay() || header.isExport())) {
                    return new CsvStart(separator, i + 1, header);
                }
                if (header != null && header.statistics() > (best == null ? 0 : best.header.statistics())) {
                    best = new CsvStart(separator, i + 1, header);
                }
            }
        }
        return best;
    }

    private static @Nullable Header headerAt(List<String> lines, int index, char separator) throws IOException {
        List<String> cells = split(lines.get(index), separator);
        if (hasNumber(cells)) {
            return null;
        }
        Header known = Header.recognise(cells);
        if (known != null) {
            return known;
        }
        // Under names that we do not know, the first column of text above a row of numbers names the shaders.
        for (String line : lines.subList(index + 1, lines.size())) {
            List<String> below = split(line, separator);
            if (!String.join("", below).isEmpty()) {
                return below.size() == cells.size() && hasNumber(below) ? byFirstText(cells, below) : null;
            }
        }
        return null;
    }

    private static @Nullable Header byFirstText(List<String> cells, List<String> below) {
        for (int i = 0; i < below.size(); i++) {
            if (!below.get(i).isEmpty() && !isNumber(below.get(i))) {
                return String.join("", cells.subList(i, cells.size())).isEmpty() ? null : Header.namedBy(cells, i);
            }
        }
        return null;
    }

    private static boolean hasNumber(List<String> cells) {
        for (String cell : cells) {
            if (isNumber(cell)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNumber(String cell) {
        return SpelledNumber.parse(cell) != null;
    }

    private static List<String> split(String line, char separator) throws IOException {
        return line.indexOf(separator) < 0 ? List.of() : CsvRows.split(line, separator);
    }
}
