package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Statistic.Direction;
import shaderstat.stats.chip.VendorFigures;

/** The worst or the best shaders of one run by one statistic, the most extreme first. */
public record Extremes(End end, Statistic statistic, List<RankedShader> entries) {
    public enum End {
        WORST,
        BEST
    }

    public record RankedShader(String name, double value) {}

    /** At each end that is wanted, a list for each statistic named, or for each selected one if none is named. */
    public static List<Extremes> of(Run run, Selection selection, Map<End, List<String>> wanted, int limit) {
        List<Extremes> lists = new ArrayList<>();
        for (Map.Entry<End, List<String>> end : wanted.entrySet()) {
            int[] rows = selectedRows(run, selection);
            for (Column column : columns(run, selection, end.getValue())) {
                lists.add(of(run.table(), rows, column, end.getKey(), limit));
            }
        }
        return lists;
    }

    private static Extremes of(RunTable table, int[] rows, Column column, End end, int limit) {
        int sign = (column.statistic().direction() == Direction.HIGHER) == (end == End.BEST) ? 1 : -1;
        int[] measured = Arrays.stream(rows).filter(column::has).toArray();
        List<RankedShader> entries = new ArrayList<>();
        for (int row : Ranking.top(measured, each -> sign * column.value(each), limit)) {
            entries.add(new RankedShader(table.name(row), column.value(row)));
        }
        return new Extremes(end, column.statistic(), entries);
    }

    private static int[] selectedRows(Run run, Selection selection) {
        selection.checkApps(run.table());
        boolean[] selected = selection.rowsOf(run.table());
        int[] rows =
                IntStream.range(0, selected.length).filter(row -> selected[row]).toArray();
        if (rows.length == 0) {
            throw new InputException("'" + run.info().name() + "' has no shader" + selection.atStages());
        }
        return rows;
    }

    private static List<Column> columns(Run run, Selection selection, List<String> statistics) {
        List<Column> measures = run.table().measures();
        List<String> wanted = statistics.isEmpty() ? selection.statistics() : statistics;
        if (wanted.isEmpty()) {
            return measures;
        }
        List<Column> named = new ArrayList<>();
        for (String typed : wanted) {
            Column column = VendorFigures.find(run, typed);
            if (column == null || column.statistic().kind() == Statistic.Kind.INFORMATIONAL) {
                throw new InputException(
                        "'" + run.info().name() + "' has no statistic '" + typed + "'"
                                + VendorFigures.whyAbsent(run, typed),
                        typed,
                        measures.stream().map(each -> each.statistic().name()).toList());
            }
            named.add(column);
        }
        return named;
    }
}
