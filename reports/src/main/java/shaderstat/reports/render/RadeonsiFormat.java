package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Extremes;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Statistic.Direction;

/** The totals of shader-db's si-report.py in its layout, and its lists in that of the text format. */
final class RadeonsiFormat {
    /** The script's statistics, which it prints whether or not they changed, by the driver's names. */
    private static final List<String> ALWAYS_SHOWN = List.of(
            "SGPRS", "VGPRS", "Spilled SGPRs", "Spilled VGPRs", "PrivMem VGPRs", "Scratch", "Code Size", "Max Waves");

    private static final List<String> SPILLS = List.of("Spilled VGPRs", "PrivMem VGPRs", "Scratch", "Spilled SGPRs");
    private static final Map<String, String> TITLES =
            Map.of("PrivMem VGPRs", "Private memory VGPRs", "Scratch", "Scratch size");
    private static final Map<String, String> UNITS = Map.of("Scratch", " bytes per wave", "Code Size", " bytes");

    private final Text text;
    private final Diff diff;
    private final List<StatisticDiff> shown = new ArrayList<>();

    private RadeonsiFormat(Text text, Diff diff) {
        this.text = text;
        this.diff = diff;
        for (StatisticDiff statistic : ShaderDbFormat.inOrder(diff, ALWAYS_SHOWN)) {
            if (ALWAYS_SHOWN.contains(statistic.name()) || statistic.total().anyChanged()) {
                shown.add(statistic);
            }
        }
    }

    static String render(Diff diff, Layout layout) {
        RadeonsiFormat format = new RadeonsiFormat(new Text(layout.colour()), diff);
        format.shown.removeIf(
                statistic -> layout.changesOnly() && !statistic.total().anyChanged());
        format.write(layout);
        return format.text.toString();
    }

    /** The block that goes into commit messages. */
    static void affectedTotals(Text text, Diff diff) {
        RadeonsiFormat format = new RadeonsiFormat(text, diff);
        format.size();
        format.totals("Totals from affected shaders:", Totals::affected);
    }

    private void write(Layout layout) {
        for (String notice : diff.notices()) {
            text.line("Note: " + notice).end();
        }
        size();
        totals("Totals:", Totals::all);
        text.end();
        totals("Totals from affected shaders:", Totals::affected);
        text.end();
        counts("Increases:", true);
        counts("Decreases:", false);
        TextFormat.uncompared(text, diff);
        if (layout.summaryOnly()) {
            return;
        }
        text.line("*** BY PERCENTAGE ***").end();
        largest(statistic -> statistic::relativeSize);
        text.line("*** BY UNIT ***").end();
        largest(statistic -> pair -> Math.abs(statistic.of(pair).delta()));
        for (StatisticDiff statistic : shown) {
            if (SPILLS.contains(statistic.name()) && statistic.total().all().after() > 0) {
                spills(statistic);
            }
        }
        ChangeLists.largest(text, diff);
        AppTable.write(text, diff);
    }

    private void size() {
        Set<String> tests = new HashSet<>();
        for (int pair = 0; pair < diff.compared(); pair++) {
            Row row = diff.beforeRow(pair);
            tests.add(row.app() + "/" + row.shader());
        }
        text.line(diff.compared() + " shaders in " + tests.size() + " tests");
    }

    private void totals(String heading, Function<Totals, Change> sums) {
        text.line(heading);
        for (StatisticDiff statistic : shown) {
            text.line(change(statistic, sums.apply(statistic.total())));
        }
    }

    private void counts(String heading, boolean rises) {
        text.line(heading);
        for (StatisticDiff statistic : shown) {
            int count = moved(statistic, rises).length;
            text.line(title(statistic) + ": " + count + " (" + Figures.twoDecimals(100.0 * count / diff.compared())
                    + " %)");
        }
        text.end();
    }

    private void largest(Function<StatisticDiff, IntToDoubleFunction> size) {
        for (boolean rises : List.of(true, false)) {
            text.line(rises ? "Max Increase:" : "Max Decrease:").end();
            for (StatisticDiff statistic : shown) {
                for (int pair : Ranking.top(moved(statistic, rises), size.apply(statistic), 1)) {
                    text.line(change(statistic, statistic.of(pair)) + " (in " + diff.name(pair) + ")");
                }
            }
            text.end();
        }
    }

    /** Where the later run spills, changed or not. */
    private void spills(StatisticDiff statistic) {
        Map<Extremes.End, List<String>> wanted = Map.of(Extremes.End.WORST, List.of(statistic.name()));
        for (Extremes worst : Extremes.of(diff.after(), diff.selection(), wanted, ExtremeLists.USUAL_LENGTH)) {
            List<Extremes.RankedShader> spilling =
                    worst.entries().stream().filter(entry -> entry.value() > 0).toList();
            ExtremeLists.write(text, new Extremes(worst.end(), worst.statistic(), spilling));
        }
        text.heading(" SPILLING APPS - " + statistic.name());
        for (App app : diff.apps()) {
            double sum = statistic.in(app).all().after();
            if (sum > 0) {
                text.line(" " + app.name() + ": " + Figures.plain(sum) + " in "
                        + Figures.count(app.compared(), "shader"));
            }
        }
        text.end();
    }

    private static int[] moved(StatisticDiff statistic, boolean rises) {
        return rises == (statistic.direction() == Direction.HIGHER) ? statistic.helped() : statistic.hurt();
    }

    private static String change(StatisticDiff statistic, Change change) {
        return title(statistic) + ": " + Figures.plain(change.before()) + " -> " + Figures.plain(change.after()) + " ("
                + Figures.barePercent(change.percent()) + " %)" + UNITS.getOrDefault(statistic.name(), "");
    }

    private static String title(StatisticDiff statistic) {
        return TITLES.getOrDefault(statistic.name(), statistic.name());
    }
}
