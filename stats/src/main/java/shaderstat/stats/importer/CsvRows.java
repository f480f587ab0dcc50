package shaderstat.stats.importer;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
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

    private final CSVFormat format;
    private final CsvBlocks blocks;
    private Iterator<CSVRecord> records = Collections.emptyIterator();
    /** Of what follows the blocks, once they are used up. */
    private @Nullable CSVParser parser;

    private long linesBeforeParser;
    private long line;
    private int charsInRow;

    CsvRows(Reader in, char separator, long firstLine) {
        this.format = format(separator);
        this.blocks = new CsvBlocks(in, format);
        this.linesBeforeParser = firstLine - 1;
    }

    /** The cells of one line; none if its quotes make no sense with this separator. */
    static List<String> split(String line, char separator) throws IOException {
        try {
            return new Cells(
                            CSVParser.parse(line, format(separator))
                                    .iterator()
                                    .next()
                                    .values(),
                            1)
                    .texts();
        } catch (UncheckedIOException e) {
            return List.of();
        }
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    }

    /** The line on which the row that was last asked for starts. */
    long line() {
        return line;
    }

    /** Null after the last row. */
    @Nullable
    Cells next() throws IOException {
        if (parser == null && !records.hasNext()) {
            records = blocks.next().iterator();
            if (!records.hasNext()) {
                parser = format.parse(new RowLimit(blocks.rest()));
                records = parser.iterator();
            }
        }
        line = parser == null ? ++linesBeforeParser : linesBeforeParser + parser.getCurrentLineNumber() + 1;
        if (!hasRow()) {
            return null;
        }
        String[] values = records.next().values();
        if (values.length > MAX_CELLS) {
            throw new InputException("more than " + MAX_CELLS + " cells in a row, which is the limit");
        }
        return new Cells(values, line);
    }

    private boolean hasRow() throws IOException {
        charsInRow = 0;
        try {
            return records.hasNext();
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new InputException("a quote is out of place");
            }
            throw e.getCause();
        }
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
