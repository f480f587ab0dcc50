package shaderstat.reports.dashboard;

import java.util.List;
import java.util.stream.Stream;
import shaderstat.reports.dashboard.SitePage.Link;
import shaderstat.reports.dashboard.SitePage.Section;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.Table;

/** What goes on the front page, on a track's page and on an app's. */
final class SitePages {
    /** As many as the charts have colours. */
    private static final int FRONT_TRACKS = 6;
    /** The runs that the front page draws in full, shared among its tracks, so that it opens at once. */
    private static final int FRONT_RUNS = 400;
    /** Every app's page is written again each night, so together they must stay small. */
    private static final int APP_RUNS = 30;

    private static final String UP = SiteAddresses.UP;
    private static final Link HOME = new Link("Dashboard", UP + SiteAddresses.FRONT_PAGE);

    private SitePages() {}

    /** {@code tracks} has the most important first. */
    static SitePage front(List<Scope> tracks) {
        List<Scope> shown = tracks.subList(0, Math.min(tracks.size(), FRONT_TRACKS));
        TrendCharts charts = new TrendCharts(shown, "", FRONT_RUNS / shown.size());
        Section others = tables(
                "others",
                "Other tracks",
                "The charts above show the " + FRONT_TRACKS + " tracks with the most runs.",
                HistoryTables.tracks(tracks.subList(shown.size(), tracks.size())));
        return new SitePage(
                "Shader statistics",
                List.of(),
                shown.stream().map(track -> Regressions.status(track, "")).toList(),
                filled(
                        regressions(shown, ""),
                        trends(charts, charts.statistics(false)),
                        failures(charts),
                        steps(shown, ""),
                        others),
                SiteAddresses.FRONT_CSV);
    }

    static SitePage track(Scope scope, List<Scope> apps) {
        List<Scope> alone = List.of(scope);
        TrendCharts charts = new TrendCharts(alone, UP, Integer.MAX_VALUE);
        Table appTable = HistoryTables.apps(scope.track(), apps, UP);
        return new SitePage(
                scope.title(),
                List.of(HOME),
                List.of(Regressions.status(scope, UP)),
                filled(
                        regressions(alone, UP),
                        trends(charts, charts.statistics(false)),
                        failures(charts),
                        steps(alone, UP),
                        tables("apps", "Apps", "The chained change since the first run.", appTable),
                        tables("runs", "Runs", "Each against the run before.", HistoryTables.runs(scope.track(), UP))),
                UP + SiteAddresses.csv(scope));
    }

    static SitePage app(Scope app, Scope track) {
        return new SitePage(
                app.title(),
                List.of(HOME, new Link(track.title(), UP + SiteAddresses.page(track))),
                List.of(),
                List.of(trends(new TrendCharts(List.of(app), UP, APP_RUNS), List.of())),
                UP + SiteAddresses.csv(app));
    }

    private static Section regressions(List<Scope> tracks, String up) {
        Table night = Regressions.table(
                "Since the run before", tracks, track -> track.newest().step(), up);
        Table week = Regressions.table("Over the last week", tracks, Track::week, up);
        String note = "Statistics that got worse in total, or by " + Regressions.APP_PERCENT + "% or more in some app.";
        note += night.rows().isEmpty() ? " None since the run before." : "";
        note += week.rows().isEmpty() ? " None over the last week." : "";
        return tables("regressions", "Regressions", note, night, week);
    }

    private static Section trends(TrendCharts charts, List<Chart> steady) {
        List<Chart> moved = charts.statistics(true);
        String note = "Chained over the shaders that neighbouring runs share, so adding or removing shaders moves no"
                + " line. Dashed lines mark large steps and changes of corpus. A point opens its run's report."
                + charts.thinning();
        return new Section(
                "trends", "Trends", moved.isEmpty() ? "No statistic has moved yet." : note, moved, steady, List.of());
    }

    private static Section failures(TrendCharts charts) {
        String note = "Shaders that were unsupported, invalid, failed or timed out.";
        return new Section("failures", "Failures", note, charts.counts(), List.of(), List.of());
    }

    private static Section steps(List<Scope> tracks, String up) {
        return tables("steps", "Steps", "The runs in which a total moved most.", HistoryTables.steps(tracks, up));
    }

    private static Section tables(String id, String heading, String note, Table... tables) {
        List<Table> withRows =
                Stream.of(tables).filter(table -> !table.rows().isEmpty()).toList();
        return new Section(id, heading, note, List.of(), List.of(), withRows);
    }

    /** The first two, whose note speaks for them when they are empty, and those of the rest that have content. */
    private static List<Section> filled(Section regressions, Section trends, Section... rest) {
        Stream<Section> withContent = Stream.of(rest)
                .filter(section ->
                        !section.charts().isEmpty() || !section.tables().isEmpty());
        return Stream.concat(Stream.of(regressions, trends), withContent).toList();
    }
}
