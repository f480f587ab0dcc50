package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.Explanation.Listing;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Row;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Column;
import shaderstat.stats.TextTable;

/** The statistics that are to be explained, as the runs recorded them. */
final class RecordedFigures {
    static final String TITLE = "Statistics";

    private static final int PER_LINE = 6;

    private RecordedFigures() {}

    static Listing of(Row row) {
        List<String> figures = new ArrayList<>();
        for (Column column : row.table().measures()) {
            if (column.has(row.index())) {
                figures.add(column.statistic().name() + " " + Figures.plain(column.value(row.index())));
            }
        }
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < figures.size(); i += PER_LINE) {
            lines.add(String.join(", ", figures.subList(i, Math.min(i + PER_LINE, figures.size()))));
        }
        return Listing.plain(TITLE, lines);
    }

    static Listing changes(Row before, Row after) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Statistic", "Before", "After", "Change")));
        for (Column column : after.table().measures()) {
            Column old = before.table().column(column.statistic());
            if (old != null && old.differs(before.index(), column, after.index())) {
                Change change = new Change(old.value(before.index()), column.value(after.index()));
                rows.add(List.of(
                        column.statistic().name(),
                        Figures.plain(change.before()),
                        Figures.plain(change.after()),
                        change.percentText()));
            }
        }
        return Listing.plain(
                "Statistics that moved",
                rows.size() == 1 ? List.of("none") : TextTable.of(rows).lines().toList());
    }
}
