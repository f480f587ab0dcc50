package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Statistic.Direction;

/** The worst or the best shaders of one run by one statistic, the most extreme first. */
public record Extremes(End end, Statistic statistic, List<Entry> entries) {
    public enum End {
        WORST,
        BEST
    }

    public record Entry(String name, double value) {}

    /** A list for each statistic named, or for each selected one if none is named. */
    public static List<Extremes> of(Run run, Selection selection, End end, List<String> statistics, int limit) {
        RunTable table = run.table();
        selection.checkApps(table);
        boolean[] selected = selection.rowsOf(table);
        List<Extremes> lists = new ArrayList<>();
        for (Column column : columns(run, selection, statistics)) {
            int sign = (column.statistic().direction() == Direction.HIGHER) == (end == End.BEST) ? 1 : -1;
            int[] rows = IntStream.range(0, table.size())
                    .filter(row -> selected[row] && column.has(row))
                    .toArray();
            List<Entry> entries = new ArrayList<>();
            for (int row : Ranking.top(rows, each -> sign * column.value(each), limit)) {
                entries.add(new Entry(table.name(row), column.value(row)));
            }
            lists.add(new Extremes(end, column.statistic(), entries));
        }
        return lists;
    }

    private static List<Column> columns(Run run, Selection selection, List<String> statistics) {
        List<Column> measures = run.table().columns().stream()
                .filter(column -> column.statistic().kind() == Statistic.Kind.MEASURE)
                .toList();
        if (statistics.isEmpty()) {
            return measures.stream()
                    .filter(column -> selection.includes(column.statistic()))
                    .toList();
        }
        List<Column> named = new ArrayList<>();
        for (String typed : statistics) {
            named.add(measures.stream()
                    .filter(column -> Selection.names(typed, column.statistic()))
                    .findFirst()
                    .orElseThrow(() -> new InputException(
                            "'" + run.info().name() + "' has no statistic '" + typed + "'",
                            typed,
                            measures.stream().map(column -> column.statistic().name()).toList())));
        }
        return named;
    }
}
