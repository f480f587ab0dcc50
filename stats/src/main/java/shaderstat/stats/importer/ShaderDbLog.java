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
    /** What nouveau's numbers meant before Mesa 22.3, by what they mean now. */
    private static final Map<String, String> OLD_NOUVEAU_STAGES =
            Map.of("TCS", "FS", "TES", "GS", "GS", "TCS", "FS", "TES");

    private final Source source;
    private final TableBuilder table = new TableBuilder();
    private final Map<String, Integer> columns = new HashMap<>();
    private final Map<String, Integer> occurrences = new HashMap<>();
    private final char[] buffer = new char[1 << 16];
    private long lineNumber = 1;
    private double cpuSeconds;
    private int duplicates;
    private long firstDuplicateLine;
    private int unreadLines;
    private long firstUnreadLine;
    private String firstUnread = "";
    private final int[] nouveauTypes = new int[StatisticsLine.NOUVEAU_STAGES.size()];

    ShaderDbLog(Source source) {
        this.source = source;
    }

    static boolean isLog(List<String> lines) {
        for (String line : lines) {
            LogLine parts = LogLine.split(line);
            StatisticsLine statistics = parts.path().isEmpty() ? null : StatisticsLine.parse(parts.message());
            if (statistics != null && !statistics.figures().isEmpty()) {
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
        if (unreadLines > 0) {
            source.warn(
                    firstUnreadLine,
                    Source.quote(firstUnread) + " looks like statistics, but is not understood and is left out ("
                            + unreadLines + " such lines in all)");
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
        return hasOldNouveauNumbers() ? RowNames.withStages(result, OLD_NOUVEAU_STAGES) : result;
    }

    /** Fragment shaders outnumber tessellation shaders, which tells whether they are type 1 or type 4. */
    private boolean hasOldNouveauNumbers() {
        return nouveauTypes[1] > nouveauTypes[4];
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
        LogLine line = LogLine.split(text);
        StatisticsLine statistics = StatisticsLine.parse(line.message());
        if (statistics == null) {
            cpuSeconds += line.threadSeconds();
            if (!line.path().isEmpty() && line.message().startsWith(LogLine.LLVM_FAILED)) {
                startRow(line.path(), StatisticsLine.NO_STAGE).status(Status.FAILED, LogLine.LLVM_FAILED);
            }
            return;
        }
        if ((line.path().isEmpty() || !statistics.unread().isEmpty()) && unreadLines++ == 0) {
            firstUnreadLine = lineNumber;
            firstUnread = line.path().isEmpty() ? text : statistics.unread().get(0);
        }
        if (!line.path().isEmpty() && !statistics.figures().isEmpty()) {
            addRow(line, statistics);
        }
    }

    private void addRow(LogLine line, StatisticsLine statistics) {
        int type = StatisticsLine.NOUVEAU_STAGES.indexOf(statistics.stage());
        if (type >= 0 && line.message().startsWith(StatisticsLine.NOUVEAU)) {
            nouveauTypes[type]++;
        }
        startRow(line.path(), statistics.stage()).status(Status.OK, statistics.schedulerMode());
        for (Map.Entry<String, Number> figure : statistics.figures().entrySet()) {
            if (figure.getValue() instanceof Double real) {
                table.set(column(figure.getKey()), real.doubleValue());
            } else {
                table.set(column(figure.getKey()), figure.getValue().longValue());
            }
        }
    }

    private TableBuilder startRow(String path, String stage) {
        // Drivers compile variants of a shader under one name.
        int ordinal = occurrences.merge(Source.requireDecoded(path) + '\n' + stage, 1, Integer::sum);
        if (ordinal > 1 && !stage.equals(StatisticsLine.NO_STAGE) && duplicates++ == 0) {
            firstDuplicateLine = lineNumber;
        }
        int slash = path.lastIndexOf('/');
        return table.row(
                path.substring(0, Math.max(slash, 0)),
                path.substring(slash > 0 ? slash + 1 : 0),
                Stages.numbered(stage, ordinal));
    }

    private int column(String name) {
        Integer column = columns.get(name);
        if (column == null) {
            column = table.column(source.catalogue().statistic(name).shownAs(name));
            columns.put(name, column);
        }
        return column;
    }
}
