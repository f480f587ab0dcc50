package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import shaderstat.reports.Estimates;
import shaderstat.reports.dashboard.SitePage.Card;
import shaderstat.reports.dashboard.SitePage.ChartFrame;
import shaderstat.reports.dashboard.SitePage.Link;
import shaderstat.reports.dashboard.SitePage.Section;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;

/** What goes on the front page, on a track's page and on an app's. */
final class SitePages {
    /** As many as the charts can tell apart, by colour and by dashes. */
    private static final int CHARTED_TRACKS = 12;
    /** There may be a thousand apps, and each one's page is written again every night. */
    private static final int APP_CARDS = 10;

    private static final int FAILURE_CARDS = 200;
    private static final String UP = SiteAddresses.UP;
    private static final Link HOME = new Link("Dashboard", UP + SiteAddresses.FRONT_PAGE);

    private final List<PageScope> scopes;
    private final String up;
    private final TrendCharts charts;

    private SitePages(List<PageScope> scopes, String up) {
        this.scopes = scopes;
        this.up = up;
        this.charts = new TrendCharts(scopes.subList(0, Math.min(scopes.size(), CHARTED_TRACKS)), up);
    }

    /** {@code current} has the most important first. */
    static SitePage front(List<PageScope> current, List<PageScope> others) {
        SitePages pages = new SitePages(current, "");
        return pages.page(
                "Shader statistics",
                List.of(),
                SiteAddresses.FRONT_CSV,
                pages.regressions(Integer.MAX_VALUE),
                pages.failures(FAILURE_CARDS),
                pages.trends(),
                pages.steps(),
                tables(
                        "others",
                        "Other tracks",
                        "Branches that no longer run, merge requests and partial runs. Nothing above counts them.",
                        HistoryTables.tracks(others)));
    }

    static SitePage track(PageScope scope, List<PageScope> apps) {
        SitePages pages = new SitePages(List.of(scope), UP);
        return pages.page(
                scope.title(),
                List.of(HOME),
                scope.csv(),
                pages.regressions(Integer.MAX_VALUE),
                pages.failures(FAILURE_CARDS),
                pages.trends(),
                figures(scope),
                pages.steps(),
                tables("apps", "Apps", "The chained change since the first run.", HistoryTables.apps(scope, apps, UP)),
                tables("runs", "Runs", "Each against the run before.", HistoryTables.runs(scope, UP)));
    }

    static SitePage app(PageScope app, PageScope track) {
        SitePages pages = new SitePages(List.of(app), UP);
        return pages.page(
                app.title(),
                List.of(HOME, new Link(track.title(), UP + track.page())),
                app.csv(),
                pages.regressions(APP_CARDS),
                pages.failures(APP_CARDS),
                figures(app),
                pages.trends());
    }

    /** A section of tables is left out if it has none; the others have a note that speaks for them. */
    private SitePage page(String title, List<Link> trail, String csv, Section... sections) {
        boolean estimates = scopes.stream()
                .anyMatch(scope -> Estimates.in(scope.track().newest().info()));
        boolean allEstimates = scopes.stream()
                .allMatch(scope -> Estimates.in(scope.track().newest().info()));
        return new SitePage(
                title,
                up,
                trail,
                !estimates ? "" : (allEstimates ? "" : "On the tracks named builtin: ") + Estimates.NOTE,
                scopes.stream().map(scope -> NightOutcome.ofNewest(scope, up)).toList(),
                Stream.of(sections).filter(section -> !section.note().isEmpty()).toList(),
                up + csv,
                charts.packed());
    }

    private Section regressions(int limit) {
        List<Card> cards = RegressionCards.of(scopes, limit, up);
        int all = scopes.stream().mapToInt(RegressionCards::count).sum();
        String note = cards.isEmpty()
                ? "None: no total, app or shader has taken a step for the worse that still stands."
                : "Steps for the worse that have not been won back, the most harmful first."
                        + (all > limit && cards.size() == limit
                                ? " These are " + cards.size() + " of " + Figures.grouped(all) + "."
                                : "");
        return new Section("regressions", "Open regressions", note, cards, List.of(), List.of(), List.of());
    }

    private Section failures(int limit) {
        List<Card> cards = FailureCards.of(scopes, limit, up);
        String note =
                cards.isEmpty() ? "Nothing fails." : "Shaders that are unsupported, invalid, failed or timed out.";
        List<PageScope> tracks =
                scopes.stream().filter(scope -> scope.group().app() == null).toList();
        return new Section(
                "failures",
                "Failing now",
                note,
                cards,
                List.of(),
                List.of(),
                filled(FailureCards.emptyNights(tracks, up)));
    }

    private Section trends() {
        List<ChartFrame> shown = new ArrayList<>(charts.addStatistics(true));
        String note = shown.isEmpty()
                ? "No statistic has moved yet."
                : "Each shader is set beside its own last figure, so adding or removing shaders moves no line. Dashed"
                        + " lines mark large steps and changes of corpus. A point opens its run's report.";
        note += scopes.size() > CHARTED_TRACKS
                ? " The first " + CHARTED_TRACKS + " tracks are drawn; each has a page of its own."
                : "";
        shown.addAll(charts.addCounts());
        return new Section("trends", "Trends", note, List.of(), shown, charts.addStatistics(false), List.of());
    }

    private static Section figures(PageScope scope) {
        return tables("figures", "Figures", "Summed over the shaders of the newest run.", HistoryTables.figures(scope));
    }

    private Section steps() {
        return tables("steps", "Steps", "The runs in which a total moved most.", HistoryTables.steps(scopes, up));
    }

    private static Section tables(String id, String heading, String note, Table table) {
        return new Section(
                id, heading, table.rows().isEmpty() ? "" : note, List.of(), List.of(), List.of(), filled(table));
    }

    private static List<Table> filled(Table table) {
        return table.rows().isEmpty() ? List.of() : List.of(table);
    }
}
