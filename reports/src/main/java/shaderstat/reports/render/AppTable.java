package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.StatisticDiff;

/** The text format's table: a row for each app, and a column for each statistic whose grand total moved. */
final class AppTable {
    private static final String TITLE = "PERCENTAGE DELTAS";
    private static final int COUNT_WIDTH = 8;
    private static final int LEAST_CELL_WIDTH = 9;
    private static final int LEAST_ROWS_UNDER_A_HEADING = 20;

    private final Text text;
    private final List<StatisticDiff> columns = new ArrayList<>();
    private int nameWidth = TITLE.length();

    private AppTable(Text text, Diff diff) {
        this.text = text;
        for (StatisticDiff statistic : diff.statistics()) {
            if (statistic.total().all().moved()) {
                columns.add(statistic);
            }
        }
        for (App app : diff.apps()) {
            nameWidth = Math.max(nameWidth, Text.width(app.name()));
        }
    }

    static void write(Text text, Diff diff) {
        new AppTable(text, diff).writeRows(diff);
    }

    private void writeRows(Diff diff) {
        StringBuilder titles = new StringBuilder(rowStart(TITLE, "Shaders"));
        for (StatisticDiff column : columns) {
            titles.append(fitted(column.name(), column));
        }
        String heading = titles.toString();
        int headings = Math.max(1, diff.apps().size() / LEAST_ROWS_UNDER_A_HEADING);
        int rowsUnderEach = (diff.apps().size() + headings - 1) / headings;
        for (App app : diff.apps()) {
            if (app.index() % rowsUnderEach == 0) {
                text.heading(heading);
            }
            text.add(rowStart(app.name(), Integer.toString(app.compared())));
            for (StatisticDiff column : columns) {
                cell(column, column.in(app).all());
            }
            text.end();
        }
        String rule = " " + "-".repeat(Text.width(heading));
        text.line(rule).add(rowStart("All affected", Integer.toString(diff.affected())));
        for (StatisticDiff column : columns) {
            cell(column, column.total().affected());
        }
        text.end().line(rule).add(rowStart("Total", Integer.toString(diff.compared())));
        for (StatisticDiff column : columns) {
            cell(column, column.total().all());
        }
        text.end().end();
    }

    private String rowStart(String name, String count) {
        return " " + Text.left(name, nameWidth + 1) + Text.left(count, COUNT_WIDTH);
    }

    private void cell(StatisticDiff column, Change change) {
        text.add(fitted(change.moved() ? change.percentText() : ".", column), change.outcome(column.direction()));
    }

    private static String fitted(String words, StatisticDiff column) {
        return Text.centred(words, Math.max(Text.width(column.name()), LEAST_CELL_WIDTH) + 1);
    }
}
