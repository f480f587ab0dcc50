package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Extremes;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.diff.Uncompared.Failure;
import shaderstat.reports.number.Figures;

/** The layout of Mesa's report-fossil.py. */
final class TextFormat {
    private static final int SHADERS_NAMED = 5;
    private static final int APPS_NAMED = 7;
    private static final int FAILURES_NAMED = 40;

    private TextFormat() {}

    static String render(Diff diff, Layout layout) {
        Text text = new Text(layout.colour());
        uncompared(text, diff);
        text.line("Totals:");
        for (StatisticDiff statistic : diff.changedStatistics()) {
            totalLine(text, statistic, statistic.total().all());
        }
        text.end();
        affectedTotals(text, diff);
        text.end();
        ChangeLists.write(text, diff, layout);
        if (!layout.hideTable()) {
            AppTable.write(text, diff);
        }
        List<Extremes> extremes =
                Extremes.of(diff.before(), diff.selection(), layout.extremes(), ExtremeLists.USUAL_LENGTH);
        return text + ExtremeLists.render(extremes, layout.colour());
    }

    /** The shaders that are in no total. */
    static void uncompared(Text text, Diff diff) {
        newlyFailing(text, diff.uncompared().newlyFailing());
        ignored(text, "Shaders only in 'after' results", diff.uncompared().onlyAfter());
        ignored(text, "Shaders only in 'before' results", diff.uncompared().onlyBefore());
        List<Row> fixed = new ArrayList<>();
        for (Failure failure : diff.uncompared().fixed()) {
            fixed.add(failure.compiled());
        }
        ignored(text, "Shaders that compile only in 'after' results", fixed);
    }

    /** The block that goes into commit messages. */
    static void affectedTotals(Text text, Diff diff) {
        text.line("Totals from " + diff.affected() + " (" + Figures.share(diff.affected(), diff.compared()) + " of "
                + diff.compared() + ") affected shaders:");
        for (StatisticDiff statistic : diff.changedStatistics()) {
            totalLine(text, statistic, statistic.total().affected());
        }
    }

    private static void totalLine(Text text, StatisticDiff statistic, Change sums) {
        text.add(statistic.name() + ": " + Figures.plain(sums.before()) + " -> " + Figures.plain(sums.after()) + " (");
        percent(text, statistic, sums).add(")");
        Totals totals = statistic.total();
        if (totals.helped() > 0 && totals.hurt() > 0) {
            percent(text.add("; split: "), statistic, totals.helpedPart(sums));
            percent(text.add(", "), statistic, totals.hurtPart(sums));
        }
        text.end();
    }

    private static Text percent(Text text, StatisticDiff statistic, Change change) {
        return text.add(change.percentText(), change.outcome(statistic.direction()));
    }

    private static void newlyFailing(Text text, List<Failure> failures) {
        if (failures.isEmpty()) {
            return;
        }
        text.line("*** Shaders that no longer compile:");
        for (Failure failure : failures.subList(0, Math.min(failures.size(), FAILURES_NAMED))) {
            text.line(failure.compiled().name() + ": " + failure.failed().trouble());
        }
        if (failures.size() > FAILURES_NAMED) {
            text.line("and " + (failures.size() - FAILURES_NAMED) + " more");
        }
        text.end();
    }

    private static void ignored(Text text, String what, List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<String> names = new ArrayList<>();
        TreeSet<String> apps = new TreeSet<>();
        for (Row row : rows) {
            if (names.size() < SHADERS_NAMED) {
                names.add(row.name());
            }
            apps.add(row.app());
        }
        int more = rows.size() - names.size();
        List<String> firstApps = new ArrayList<>(apps).subList(0, Math.min(apps.size(), APPS_NAMED));
        text.line("*** " + what + " are ignored:")
                .line(String.join(", ", names) + (more > 0 ? ", and " + more + " more" : ""))
                .line("from " + apps.size() + " apps: " + String.join(", ", firstApps)
                        + (apps.size() > APPS_NAMED ? "..." : ""))
                .end();
    }
}
