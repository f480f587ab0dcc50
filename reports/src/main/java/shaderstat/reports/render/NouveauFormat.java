package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;

/** The layout of shader-db's nv-report.py: the totals, and a table of how many shaders were helped and hurt. */
final class NouveauFormat {
    private static final List<String> FIRST = List.of("instructions", "gpr", "ugpr", "local", "shared", "bytes");
    private static final int CELL_WIDTH = 10;

    private NouveauFormat() {}

    static void write(Text text, Diff diff) {
        List<StatisticDiff> statistics = new ArrayList<>(ShaderDbFormat.inOrder(diff, FIRST));
        for (StatisticDiff statistic : statistics) {
            Change sums = statistic.total().all();
            text.line("total " + name(statistic) + " in shared programs : " + Figures.plain(sums.before()) + " -> "
                    + Figures.plain(sums.after()) + " (" + Figures.barePercent(sums.percent()) + "%)");
        }
        text.end();
        row(text, "", statistics, NouveauFormat::name);
        row(text, "helped", statistics, statistic -> statistic.total().helped());
        row(text, "hurt", statistics, statistic -> statistic.total().hurt());
    }

    private static String name(StatisticDiff statistic) {
        return statistic.name().equals("instructions") ? "inst" : statistic.name();
    }

    private static void row(Text text, String label, List<StatisticDiff> columns, Function<StatisticDiff, ?> cell) {
        text.add(Text.right(label, CELL_WIDTH));
        for (StatisticDiff column : columns) {
            text.add(" " + Text.right(String.valueOf(cell.apply(column)), CELL_WIDTH));
        }
        text.end();
    }
}
