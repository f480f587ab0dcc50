package shaderstat.reports.render;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.diff.Spread;
import shaderstat.reports.diff.Spread.Interval;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.Statistic.Direction;
import shaderstat.stats.importer.StatisticsFile;

/** The layout of shader-db's report.py. */
final class ShaderDbFormat {
    private static final int NAME_WIDTH = 50;
    /** A side's spread is shown from this many shaders, or from one where both sides have some. */
    private static final int LEAST_FOR_SPREAD = 3;

    private static final int LEAST_FOR_INTERVAL = 4;

    private final Text text;
    private final Diff diff;
    private final @Nullable StatisticDiff spills;
    private final @Nullable StatisticDiff fills;

    private ShaderDbFormat(Text text, Diff diff) {
        this.text = text;
        this.diff = diff;
        // A shader's line notes its spills even when they are not among the measurements.
        Selection selection = diff.selection();
        Diff whole = selection.statistics().isEmpty()
                ? diff
                : Diff.of(diff.before(), diff.after(), new Selection(selection.apps(), selection.stages(), List.of()));
        spills = whole.find("Spills");
        fills = whole.find("Fills");
    }

    static String render(Diff diff, Layout layout) {
        ShaderDbFormat format = new ShaderDbFormat(new Text(false), diff);
        format.write(layout);
        return format.text.toString();
    }

    /** The blocks that go into commit messages. */
    static void changedSummaries(Text text, Diff diff) {
        ShaderDbFormat format = new ShaderDbFormat(text, diff);
        List<StatisticDiff> changed = diff.changedStatistics();
        for (StatisticDiff statistic : changed) {
            format.summary(statistic);
            if (!statistic.equals(changed.get(changed.size() - 1))) {
                text.end();
            }
        }
    }

    private void write(Layout layout) {
        for (String notice : diff.notices()) {
            text.line("Note: " + notice).end();
        }
        List<Row> lost = diff.uncompared().lost();
        List<Row> gained = diff.uncompared().gained();
        if (!layout.summaryOnly()) {
            for (StatisticDiff statistic : measurements()) {
                shaderLines(statistic, " helped:   ", statistic.helped(), -1);
                shaderLines(statistic, " HURT:   ", statistic.hurt(), 1);
            }
            nameLines("LOST:   ", lost);
            nameLines("GAINED: ", gained);
        }
        for (StatisticDiff statistic : measurements()) {
            if (statistic.total().anyChanged() || !layout.changesOnly()) {
                summary(statistic);
                text.end();
            }
        }
        if (!lost.isEmpty() || !gained.isEmpty() || !layout.changesOnly()) {
            text.line("LOST:   " + lost.size()).line("GAINED: " + gained.size());
        } else if (diff.changedStatistics().isEmpty()) {
            text.line("No changes.");
        }
        text.end()
                .line("Total CPU time (seconds): " + change(new Change(seconds(diff.before()), seconds(diff.after()))));
    }

    /** In the order that they were asked for, if they were. */
    private Set<StatisticDiff> measurements() {
        return inOrder(diff, diff.selection().statistics());
    }

    /** All of the statistics, those that are named first. */
    static Set<StatisticDiff> inOrder(Diff diff, List<String> first) {
        Set<StatisticDiff> ordered = new LinkedHashSet<>();
        for (String typed : first) {
            StatisticDiff statistic = diff.find(typed);
            if (statistic != null) {
                ordered.add(statistic);
            }
        }
        ordered.addAll(diff.statistics());
        return ordered;
    }

    /** A log gives its threads' time, and a driver's run that of each shader. */
    private static double seconds(Run run) {
        Column times = run.table().column(Catalogue.standard().statistic("CompileTime"));
        if (times == null) {
            return Double.parseDouble(run.info().compiler().settings().getOrDefault(StatisticsFile.CPU_SECONDS, "0"));
        }
        return IntStream.range(0, run.table().size())
                        .filter(times::has)
                        .mapToDouble(times::value)
                        .sum()
                / 1e6;
    }

    private void shaderLines(StatisticDiff statistic, String side, int[] pairs, int sign) {
        int[] ordered = Ranking.top(
                pairs,
                pair -> {
                    Change change = statistic.of(pair);
                    return -(change.before() == 0 ? change.after() : sign * change.delta() / change.before());
                },
                pairs.length);
        boolean noteSpills = !isSpillsOrFills(statistic);
        for (int pair : ordered) {
            text.line(statistic.name()
                    + side
                    + Text.left(name(diff.beforeRow(pair)) + ": ", NAME_WIDTH)
                    + change(statistic.of(pair))
                    + (noteSpills ? spillNote(pair) : "")
                    + scheduleNote(pair));
        }
        if (pairs.length > 0) {
            text.end();
        }
    }

    private String spillNote(int pair) {
        if (spills == null || fills == null) {
            return "";
        }
        Change spilt = spills.of(pair);
        Change filled = fills.of(pair);
        boolean shown = spilt.isKnown() && filled.isKnown() && spilt.before() > 0 && filled.before() > 0;
        return shown && (spilt.moved() || filled.moved())
                ? " (spills: " + change(spilt) + "; fills: " + change(filled) + ")"
                : "";
    }

    private static boolean isSpillsOrFills(StatisticDiff statistic) {
        return Selection.names("Spills", statistic.statistic()) || Selection.names("Fills", statistic.statistic());
    }

    /** A log's remark on a shader is the scheduler's mode. */
    private String scheduleNote(int pair) {
        String before = diff.beforeRow(pair).note();
        String after = diff.afterRow(pair).note();
        if (before.isEmpty() || !OpenGlReport.suits(diff.before())) {
            return "";
        }
        return " (scheduled: " + before + (before.equals(after) ? "" : " -> " + after) + ")";
    }

    private void nameLines(String label, List<Row> rows) {
        rows.stream().map(ShaderDbFormat::name).sorted().forEach(name -> text.line(label + name));
        if (!rows.isEmpty()) {
            text.end();
        }
    }

    private static String name(Row row) {
        return ((row.app().isEmpty() ? "" : row.app() + "/") + row.shader() + " " + row.stage()).stripTrailing();
    }

    private void summary(StatisticDiff statistic) {
        Totals totals = statistic.total();
        text.line("total " + statistic.name() + " in shared programs: " + change(totals.all()))
                .line(statistic.name() + " in affected programs: " + change(totals.changed()))
                .line("helped: " + totals.helped())
                .line("HURT: " + totals.hurt());
        // Spills come in rare large jumps, so a mean says nothing of them.
        if (!isSpillsOrFills(statistic)) {
            int least = totals.helped() > 0 && totals.hurt() > 0 ? 1 : LEAST_FOR_SPREAD;
            if (totals.helped() >= least) {
                spread("helped stats (abs) ", "helped stats (rel) ", statistic, statistic.helped());
            }
            if (totals.hurt() >= least) {
                spread("HURT stats (abs)   ", "HURT stats (rel)   ", statistic, statistic.hurt());
            }
            if (totals.helped() + totals.hurt() >= LEAST_FOR_INTERVAL) {
                intervals(statistic);
            }
        }
    }

    private void spread(String absoluteLabel, String relativeLabel, StatisticDiff statistic, int[] pairs) {
        Spread deltas = Spread.ofDeltas(statistic, pairs).unsigned();
        Spread fractions = Spread.ofFractions(statistic, pairs).unsigned();
        boolean whole = deltas.min() == Math.rint(deltas.min()) && deltas.max() == Math.rint(deltas.max());
        text.line(absoluteLabel
                + spread(
                        Figures.plain(deltas.min()),
                        Figures.plain(deltas.max()),
                        Figures.twoDecimals(deltas.mean()),
                        Figures.plain(whole ? Math.floor(deltas.median()) : deltas.median())));
        text.line(relativeLabel
                + spread(
                        percent(fractions.min()),
                        percent(fractions.max()),
                        percent(fractions.mean()),
                        percent(fractions.median())));
    }

    private static String spread(String min, String max, String mean, String median) {
        return "min: " + min + " max: " + max + " x\u0304: " + mean + " x\u0303: " + median;
    }

    private void intervals(StatisticDiff statistic) {
        int[] pairs = statistic.changed();
        Interval value = Spread.ofDeltas(statistic, pairs).confidenceInterval();
        Interval fraction = Spread.ofFractions(statistic, pairs).confidenceInterval();
        String start = "95% mean confidence interval for " + statistic.name();
        text.line(start + " value: " + Figures.twoDecimals(value.low()) + " " + Figures.twoDecimals(value.high()))
                .line(start + " %-change: " + percent(fraction.low()) + " " + percent(fraction.high()))
                .line(conclusion(statistic, value, fraction));
    }

    private static String conclusion(StatisticDiff statistic, Interval value, Interval fraction) {
        if (value.includesZero() || fraction.includesZero()) {
            return "Inconclusive result (" + (value.includesZero() ? "value" : "%-change")
                    + " mean confidence interval includes 0).";
        }
        boolean fell = value.low() < 0;
        if (fell != (fraction.low() < 0)) {
            return "Inconclusive result (value mean confidence interval and %-change mean confidence interval disagree).";
        }
        String subject = Character.toUpperCase(statistic.name().charAt(0))
                + statistic.name().substring(1);
        if (!statistic.isJudged()) {
            return subject + (fell ? " fell." : " rose.");
        }
        return subject + (fell == (statistic.direction() == Direction.LOWER) ? " are helped." : " are HURT.");
    }

    private static String change(Change change) {
        String figures = number(change.before()) + " -> " + number(change.after());
        return change.before() == 0 || change.after() == 0
                ? figures
                : figures + " (" + percent(change.after() / change.before() - 1) + ")";
    }

    private static String number(double value) {
        if (Math.abs(value) < 0.01) {
            return Figures.plain(value);
        }
        return value - Math.floor(value) < 0.01 ? Figures.plain(Math.floor(value)) : Figures.twoDecimals(value);
    }

    private static String percent(double fraction) {
        return fraction != 0 && Math.abs(fraction) < 0.0001 ? "<.01%" : Figures.twoDecimals(fraction * 100) + "%";
    }
}
