package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.Sizes;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.reports.render.Layout.Listing;

/** The text format's optional lists of what changed. */
final class ChangeLists {
    private static final int CHANGES_LISTED = 40;
    private static final int AFFECTED_LISTED = 41;
    private static final int LEAST_NAME_WIDTH = 32;
    private static final int NAME_GAP = 5;
    private static final int CELL_WIDTH = 11;

    private final Text text;
    private final Diff diff;
    private final Sizes sizes;

    private ChangeLists(Text text, Diff diff) {
        this.text = text;
        this.diff = diff;
        sizes = new Sizes(diff);
    }

    static void write(Text text, Diff diff, Layout layout) {
        if (!layout.lists().isEmpty()) {
            new ChangeLists(text, diff).writeAll(layout);
        }
    }

    /** The largest improvements and regressions of every statistic that changed. */
    static void largest(Text text, Diff diff) {
        diff.changedStatistics().forEach(new ChangeLists(text, diff)::absolute);
    }

    private void absolute(StatisticDiff statistic) {
        bothSides("ABSOLUTE", statistic, pair -> Math.abs(statistic.of(pair).delta()));
    }

    private void writeAll(Layout layout) {
        for (StatisticDiff statistic : chosen(layout, Listing.RELATIVE_CHANGES, "--rel-changes")) {
            bothSides("RELATIVE", statistic, pair -> relative(statistic.of(pair)));
        }
        for (StatisticDiff statistic : chosen(layout, Listing.ABSOLUTE_CHANGES, "--abs-changes")) {
            absolute(statistic);
        }
        for (StatisticDiff statistic : chosen(layout, Listing.SMALL_RELATIVE_CHANGES, "--rel-small-changes")) {
            bothSides("SMALL RELATIVE", statistic, pair -> relative(statistic.of(pair)) / sizes.of(pair));
        }
        if (layout.lists().containsKey(Listing.AFFECTED_SHADERS)) {
            affectedShaders();
        }
        if (layout.lists().containsKey(Listing.AFFECTED_APPS)) {
            affectedApps();
        }
    }

    private List<StatisticDiff> chosen(Layout layout, Listing listing, String option) {
        List<String> names = layout.lists().get(listing);
        if (names == null) {
            return List.of();
        }
        List<StatisticDiff> named = new ArrayList<>();
        for (String name : names) {
            named.add(diff.statistic(name, option));
        }
        return names.isEmpty() ? diff.changedStatistics() : named;
    }

    /** Mesa's lists measure a change against the later figure, and the order here is to be the same. */
    private static double relative(Change change) {
        return Math.abs(change.before() / Math.max(change.after(), 0.0001) - 1);
    }

    private void bothSides(String measure, StatisticDiff statistic, IntToDoubleFunction size) {
        list(measure + (statistic.isJudged() ? " IMPROVEMENTS" : " FALLS"), statistic, statistic.helped(), size);
        list(measure + (statistic.isJudged() ? " REGRESSIONS" : " RISES"), statistic, statistic.hurt(), size);
    }

    private void list(String kind, StatisticDiff statistic, int[] pairs, IntToDoubleFunction size) {
        String title = kind + " - " + statistic.name();
        int[] listed = Ranking.top(pairs, size, CHANGES_LISTED);
        int width = Math.max(LEAST_NAME_WIDTH, Text.width(title));
        for (int pair : listed) {
            width = Math.max(width, Text.width(diff.name(pair)));
        }
        width += NAME_GAP;
        text.heading(" " + Text.left(title, width) + cell("Before") + cell("After") + cell("Delta") + "Percentage");
        for (int pair : listed) {
            Change change = statistic.of(pair);
            Movement outcome = change.outcome(statistic.direction());
            text.add(" " + Text.left(diff.name(pair), width))
                    .add(cell(Figures.plain(change.before())) + cell(Figures.plain(change.after())))
                    .add(cell(Figures.signed(change.delta())) + cell(change.percentText()), outcome)
                    .end();
        }
        text.end();
    }

    private static String cell(String words) {
        return Text.left(words, CELL_WIDTH);
    }

    private void affectedShaders() {
        text.heading(" AFFECTED SHADERS");
        for (int pair : Ranking.top(diff.affectedPairs(), each -> -sizes.of(each), AFFECTED_LISTED)) {
            text.line(" " + diff.name(pair));
        }
        text.end();
    }

    private void affectedApps() {
        text.heading(" AFFECTED APPLICATIONS");
        for (App app : diff.apps()) {
            if (diff.statistics().stream()
                    .anyMatch(statistic -> statistic.in(app).all().moved())) {
                text.line(" " + app.name());
            }
        }
        text.end();
    }
}
