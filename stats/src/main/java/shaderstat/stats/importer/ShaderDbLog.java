package shaderstat.stats.importer;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;
import shaderstat.stats.Stages;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;

/** Reads the output of shader-db's {@code run}, where the lines with figures stand among whatever else was printed. */
final class ShaderDbLog {
    private final Source source;
    private final TableBuilder table = new TableBuilder();
    private final Map<String, Integer> columns = new HashMap<>();
    private final Map<String, Integer> occurrences = new HashMap<>();
    private final char[] buffer = new char[1 << 16];
    private long lineNumber = 1;
    private double cpuSeconds;
    private int duplicates;
    private long firstDuplicateLine;

    ShaderDbLog(Source source) {
        this.source = source;
    }

    static boolean isLog(List<String> lines) {
        for (String line : lines) {
            if (LogLine.parse(line) != null) {
                return true;
            }
        }
        return false;
    }

    double cpuSeconds() {
        return cpuSeconds;
    }

    RunTable read(Reader in) throws IOException {
        RunTable result;
        try {
            readLines(in);
            result = table.build();
        } catch (InputException e) {
            throw source.error(lineNumber, String.valueOf(e.getMessage()));
        }
        if (result.size() == 0) {
            throw source.error("no statistics found; expected a fossilize-replay CSV, a shader-db log, or a CSV with"
                    + " a header, a column of names and columns of numbers");
        }
        if (duplicates > 0) {
            source.warn(
                    firstDuplicateLine,
                    "duplicate path and stage (" + duplicates
                            + " in all); each is kept, with a number after its stage");
        }
        return result;
    }

    /** Not {@link BufferedReader#readLine}, which would take any amount of memory for one line. */
    private void readLines(Reader in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
            int from = 0;
            for (int at = 0; at < length; at++) {
                if (buffer[at] == '\n' || buffer[at] == '\r') {
                    readLine(line.append(buffer, from, at - from).toString());
                    line.setLength(0);
                    lineNumber += buffer[at] == '\n' ? 1 : 0;
                    from = at + 1;
                }
            }
            if (line.append(buffer, from, length - from).length() > StatisticsFile.MAX_LINE_CHARS) {
                throw new InputException("longer than " + StatisticsFile.MAX_LINE_CHARS + " characters, the limit");
            }
        }
        readLine(line.toString());
    }

    private void readLine(String text) {
        LogLine line = LogLine.parse(text);
        if (line == null) {
            cpuSeconds += LogLine.threadSeconds(text);
            return;
        }
        // Drivers compile variants of a shader under one name.
        int ordinal = occurrences.merge(line.path() + '\n' + line.stage(), 1, Integer::sum);
        if (ordinal > 1 && duplicates++ == 0) {
            firstDuplicateLine = lineNumber;
        }
        String path = Source.requireDecoded(line.path());
        int slash = path.lastIndexOf('/');
        table.row(
                path.substring(0, Math.max(slash, 0)),
                path.substring(slash > 0 ? slash + 1 : 0),
                Stages.numbered(line.stage(), ordinal));
        table.status(Status.OK, line.schedulerMode());
        for (LogLine.Figure figure : line.figures()) {
            table.set(column(figure.name()), figure.value());
        }
    }

    private int column(String name) {
        Integer column = columns.get(name);
        if (column == null) {
            String shown = name.equals("inst") ? "instructions" : name;
            column = table.column(source.catalogue().statistic(shown).shownAs(shown));
            columns.put(name, column);
        }
        return column;
    }
}
