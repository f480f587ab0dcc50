package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.reports.dashboard.SitePage.Card;
import shaderstat.reports.dashboard.SitePage.Link;
import shaderstat.reports.dashboard.SitePage.LinkList;
import shaderstat.reports.html.ReportAddress;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.trend.FailingShaders;

/** What fails now, since when and why; and the nights on which nothing compiled. */
final class FailureCards {
    private static final int MOST_NAMED = 10;

    private record Group(PageScope scope, FailingShaders failing) {
        /** The same for the tracks on which one night broke the same shaders in the same way. */
        List<Object> event() {
            return List.of(
                    scope.track().nights().get(failing.since()).caption(),
                    failing.trouble(),
                    failing.shaders().stream()
                            .map(shader -> shader.identity().fullName())
                            .toList());
        }

        Link link(String up) {
            return new Link(scope.track().name(), up + SiteAddresses.failingShaders(scope.track()));
        }
    }

    private FailureCards() {}

    /** At most {@code limit}, the newest first. A last card then leads to the rest. */
    static List<Card> of(List<PageScope> scopes, int limit, String up) {
        List<Group> groups = new ArrayList<>();
        for (PageScope scope : scopes) {
            FailingShaders.among(scope.failing(), scope.source().history())
                    .forEach(failing -> groups.add(new Group(scope, failing)));
        }
        groups.sort(Comparator.comparing(
                group -> group.scope
                        .track()
                        .nights()
                        .get(group.failing.since())
                        .info()
                        .time(),
                Comparator.reverseOrder()));
        Map<List<Object>, List<Group>> events = new LinkedHashMap<>();
        groups.forEach(group -> events.computeIfAbsent(group.event(), unused -> new ArrayList<>())
                .add(group));
        List<Card> cards = new ArrayList<>();
        events.values().stream()
                .limit(limit)
                .forEach(tracks -> cards.add(card(tracks.get(0).scope, tracks.get(0).failing, up)
                        .alsoOn(tracks.stream()
                                .skip(1)
                                .map(group -> group.link(up))
                                .toList())));
        if (events.size() > limit) {
            List<Link> all =
                    groups.stream().map(group -> group.link(up)).distinct().toList();
            cards.add(new Card(new Link("And more", null), "", List.of(new LinkList("All that fail on", all))));
        }
        return cards;
    }

    private static Card card(PageScope scope, FailingShaders failing, String up) {
        int count = failing.shaders().size();
        int since = failing.since();
        String what = failing.everCompiled()
                ? " stopped compiling"
                : since == 0 ? " never compiled" : (count == 1 ? " was" : " were") + " added broken";
        List<Link> links = failing.shaders().stream()
                .limit(MOST_NAMED)
                .map(shader -> new Link(shader.identity().fullName(), up + SiteAddresses.shader(scope.track(), shader)))
                .toList();
        if (count > MOST_NAMED) {
            links = RegressionCards.withMore(
                    links,
                    "and " + Figures.grouped(count - MOST_NAMED) + " more",
                    up + SiteAddresses.failingShaders(scope.track()));
        }
        String report = scope.source().report(since);
        ReportAddress place = ReportAddress.ROOT.list(failing.everCompiled() ? "failing" : "added");
        return new Card(
                new Link(Figures.count(count, "shader") + what, report == null ? null : up + report + place),
                "Since " + RegressionCards.when(scope.track(), since - 1, since),
                List.of(
                        new LinkList("Why", List.of(new Link(failing.trouble(), null))),
                        new LinkList("Shaders", links)));
    }

    static Table emptyNights(List<PageScope> scopes, String up) {
        List<List<Cell>> rows = new ArrayList<>();
        for (PageScope scope : scopes) {
            scope.source()
                    .history()
                    .emptyNights()
                    .forEach((night, trouble) -> rows.add(
                            0,
                            List.of(
                                    HistoryTables.runCell(scope, night, up),
                                    Cell.text(scope.track().nights().get(night).date()),
                                    Cell.text(scope.track().name()),
                                    Cell.text(scope.source().commits(night)),
                                    Cell.text(trouble))));
        }
        return new Table(
                "Nights on which nothing compiled",
                List.of("Run", "Date", "Track", "Commits", "Commonest reason"),
                rows);
    }
}
