package shaderstat.stats.importer;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.InputException;

/** The rows of a CSV, within the limits on a row. The parser has none: one stray quote would make a cell of the file. */
final class CsvRows {
    /** As wide as a spreadsheet can pad a row. */
    private static final int MAX_CELLS = 16_384;

    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final long firstLine;
    private long line;
    private int charsInRow;

    CsvRows(Reader in, char separator, long firstLine) throws IOException {
        this.parser = CSVFormat.RFC4180.builder().setDelimiter(separator).get().parse(new RowLimit(in));
        this.records = parser.iterator();
        this.firstLine = firstLine;
    }

    /** The line on which the row that was last asked for starts. */
    long line() {
        return line;
    }

    /** Null after the last row. */
    @Nullable
    Cells next() {
        line = firstLine + parser.getCurrentLineNumber();
        charsInRow = 0;
        try {
            if (!records.hasNext()) {
                return null;
            }
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof CSVException ? new InputException("a quote is out of place") : e;
        }
        String[] values = records.next().values();
        if (values.length > MAX_CELLS) {
            throw new InputException("more than " + MAX_CELLS + " cells in a row, which is the limit");
        }
        return new Cells(values, line);
    }

    private final class RowLimit extends FilterReader {
        RowLimit(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (charsInRow > StatisticsFile.MAX_LINE_CHARS) {
                throw new InputException("a quote is out of place, or the row is longer than "
                        + StatisticsFile.MAX_LINE_CHARS + " characters");
            }
            int count = super.read(buffer, offset, length);
            charsInRow += count;
            return count;
        }
    }
}
