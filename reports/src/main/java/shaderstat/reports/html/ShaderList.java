package shaderstat.reports.html;

import com.fasterxml.jackson.databind.util.RawValue;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Statistic;

/**
 * Every affected shader with all its figures, as the page's script reads them. Each list is a column, which packs well.
 *
 * @param appLengths where in each name the app ends
 */
record ShaderList(List<String> names, List<Integer> appLengths, List<FigureColumn> statistics) {
    /** Both are arrays of numbers, with null where a run lacks the figure. */
    record FigureColumn(String name, Statistic.Direction better, RawValue before, RawValue delta) {}

    static ShaderList of(Diff diff) {
        int[] pairs = diff.affectedPairs();
        List<Row> rows = Arrays.stream(pairs).mapToObj(diff::afterRow).toList();
        return new ShaderList(
                rows.stream().map(Row::name).toList(),
                rows.stream().map(row -> row.app().length()).toList(),
                diff.statistics().stream()
                        .map(statistic -> new FigureColumn(
                                statistic.name(),
                                statistic.direction(),
                                column(statistic, pairs, Change::before),
                                column(statistic, pairs, Change::delta)))
                        .toList());
    }

    private static RawValue column(StatisticDiff statistic, int[] pairs, ToDoubleFunction<Change> figure) {
        StringBuilder json = new StringBuilder("[");
        for (int pair : pairs) {
            Change change = statistic.of(pair);
            json.append(json.length() > 1 ? "," : "")
                    .append(change.isKnown() ? Figures.plain(figure.applyAsDouble(change)) : "null");
        }
        return new RawValue(json.append(']').toString());
    }
}
