package shaderstat.stats.importer;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.export.SafeCsv;

/** Reads the rows of a CSV. Its header may come again, and change, as it does where files were concatenated. */
final class CsvTable implements TableBuilder.DuplicateReporter {
    private final Source source;
    private final CsvStart start;
    private final RowKeys keys;
    private final TableBuilder table;
    private final DecimalMarks decimals = new DecimalMarks();
    private final Map<String, ValueColumn> columnsByKey = new LinkedHashMap<>();

    private Header header;
    /** The header's statistics, and the cell that each is in. */
    private ValueColumn[] columns = {};

    private int[] columnCells = {};
    /** The line of each row. */
    private int[] lines;

    CsvTable(Source source, CsvStart start, int expectedRows) {
        this.table = new TableBuilder(expectedRows);
        this.lines = new int[expectedRows + 1];
        this.source = source;
        this.start = start;
        this.header = start.header();
        this.keys = header.isReplay() ? new ReplayKeys(source) : new NamedKeys(source);
    }

    RunTable read(Reader in) throws IOException {
        BufferedReader text = new BufferedReader(in);
        // A title need not be CSV.
        for (int line = 1; line < start.line(); line++) {
            text.readLine();
        }
        CsvRows rows = new CsvRows(text, start.separator(), start.line());
        try {
            for (Cells cells = rows.next(); cells != null; cells = rows.next()) {
                if (cells.line() == start.line()) {
                    use(header);
                } else if (cells.width() > 0 && (cells.hasCount() || !readHeader(cells))) {
                    readRow(alignedWithHeader(cells));
                }
            }
        } catch (InputException e) {
            throw source.error(rows.line(), String.valueOf(e.getMessage()));
        }
        return finish();
    }

    private void use(Header next) {
        header = next;
        Map<String, String> seen = new HashMap<>();
        List<ValueColumn> found = new ArrayList<>();
        columnCells = new int[next.names().size()];
        for (int cell = 0; cell < columnCells.length; cell++) {
            String name = SafeCsv.unguard(next.names().get(cell));
            Statistic statistic = source.catalogue().statistic(name);
            if (next.isStatistic(cell) && statistic.kind() != Statistic.Kind.IGNORED) {
                String other = seen.put(statistic.key(), Source.requireDecoded(name));
                if (other != null) {
                    throw new InputException("columns " + Source.quote(other) + " and " + Source.quote(name)
                            + " are both " + statistic.name());
                }
                if (!columnsByKey.containsKey(statistic.key())) {
                    columnsByKey.put(statistic.key(), new ValueColumn(statistic, table, decimals));
                }
                columnCells[found.size()] = cell;
                found.add(columnsByKey.get(statistic.key()));
            }
        }
        columns = found.toArray(new ValueColumn[0]);
    }

    private void readRow(Cells cells) {
        if (!keys.startRow(cells, header, table)) {
            return;
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].read(cells, columnCells[i]);
        }
        if (table.size() > lines.length) {
            lines = Arrays.copyOf(lines, lines.length * 2);
        }
        lines[table.size() - 1] = (int) cells.line();
    }

    private boolean readHeader(Cells cells) {
        List<String> texts = cells.texts().subList(0, cells.width());
        if (texts.equals(header.names())) {
            return true;
        }
        Header next = Header.recognise(texts);
        boolean sameKind = next != null && (header.isReplay() ? next.isReplay() : next.isExport());
        if (next != null && sameKind) {
            use(next);
        }
        return sameKind;
    }

    private Cells alignedWithHeader(Cells cells) {
        int expected = header.names().size();
        int extra = cells.size() - expected;
        // The replay quotes nothing, so a comma in the archive's path pushes the pipeline's type to the right.
        if (extra > 0 && header.isReplay() && header.app() == 0 && isPipelineType(cells.text(1 + extra))) {
            return cells.joinFirst(extra, start.separator());
        }
        // A spreadsheet may drop the empty cells that follow a failed shader's status.
        boolean cutShort = extra < 0 && !isFailure(cells.text(header.status()));
        if (cutShort || cells.width() > expected) {
            throw new InputException("the header has " + expected + " cells and this row has " + cells.size()
                    + (cutShort ? "; was the file cut short?" : "; is a separator inside a cell without quotes?"));
        }
        return cells;
    }

    private static boolean isPipelineType(String cell) {
        return cell.equals("GRAPHICS") || cell.equals("COMPUTE");
    }

    private static boolean isFailure(String cell) {
        Status status = Status.withLabel(cell);
        return status != null && status != Status.OK;
    }

    private RunTable finish() {
        if (table.size() == 0) {
            throw source.error("has a header and no shaders");
        }
        keys.finish(table);
        decimals.settle(table, start.separator(), source);
        for (ValueColumn column : columnsByKey.values()) {
            column.finish(source);
        }
        RunTable result = table.build(this);
        if (result.columns().isEmpty() && result.count(Status.OK) > 0) {
            throw source.error("has no column of numbers");
        }
        return result;
    }

    @Override
    public InputException duplicate(String name, int firstRow, int secondRow) {
        return source.error(
                lines[secondRow], "duplicate shader " + name + ", which is also on line " + lines[firstRow]);
    }
}
