package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.dashboard.SitePage.Card;
import shaderstat.reports.dashboard.SitePage.Link;
import shaderstat.reports.dashboard.SitePage.LinkList;
import shaderstat.reports.diff.Change;
import shaderstat.reports.html.ReportAddress;
import shaderstat.reports.number.Figures;
import shaderstat.reports.trend.Finding;
import shaderstat.reports.trend.Finding.Extent;
import shaderstat.reports.trend.ShaderHistory;
import shaderstat.reports.trend.Trend.ShaderStep;

/** The open regressions, a card for each night that has any. The most harmful finding of any track heads its card. */
final class RegressionCards {
    private static final int MOST_NAMED = 4;
    private static final int MOST_STATISTICS = 6;
    private static final Comparator<Finding> BY_HARM =
            Comparator.comparing(Finding::harm).reversed();

    private final PageScope scope;
    private final List<Finding> findings;
    private final String up;

    private RegressionCards(PageScope scope, List<Finding> findings, String up) {
        this.scope = scope;
        this.findings = findings;
        this.up = up;
    }

    /** At most {@code limit}, the most harmful first, whatever their tracks. */
    static List<Card> of(List<PageScope> scopes, int limit, String up) {
        List<RegressionCards> nights = new ArrayList<>();
        for (PageScope scope : scopes) {
            Map<Integer, List<Finding>> byNight = new TreeMap<>(Comparator.reverseOrder());
            scope.findings().forEach(finding -> byNight.computeIfAbsent(finding.night(), unused -> new ArrayList<>())
                    .add(finding));
            for (List<Finding> ofNight : byNight.values()) {
                ofNight.sort(BY_HARM);
                nights.add(new RegressionCards(scope, ofNight, up));
            }
        }
        nights.sort(Comparator.comparing(night -> night.findings.get(0), BY_HARM));
        Map<String, List<RegressionCards>> events = new LinkedHashMap<>();
        nights.forEach(night -> events.computeIfAbsent(night.event(), unused -> new ArrayList<>())
                .add(night));
        return events.values().stream()
                .limit(limit)
                .map(tracks -> tracks.get(0)
                        .card()
                        .alsoOn(tracks.stream()
                                .skip(1)
                                .map(RegressionCards::inBrief)
                                .toList()))
                .toList();
    }

    /** The same for the tracks that one command measured over the same commits. */
    private String event() {
        int night = findings.get(0).night();
        return scope.track().nights().get(night).caption() + " " + scope.track().commits(from(), night);
    }

    private int from() {
        return findings.stream().mapToInt(Finding::from).min().orElseThrow();
    }

    private Link inBrief() {
        Link headline = headline();
        return new Link(scope.track().name() + ": " + headline.text(), headline.address());
    }

    /** How many nights of a scope have an open regression. */
    static int count(PageScope scope) {
        return (int)
                scope.findings().stream().mapToInt(Finding::night).distinct().count();
    }

    private Link headline() {
        Finding worst = findings.get(0);
        String where =
                switch (worst.extent()) {
                    case TOTAL -> "total";
                    case APP -> PageScope.appName(String.valueOf(worst.app()));
                    case SHADER -> worst.worst().get(0).shader().identity().fullName();
                };
        String left = size(worst.remainder()).equals(size(worst.step()))
                ? ""
                : ", of which " + size(worst.remainder()) + " remains";
        return new Link(worst.statistic().name() + " " + size(worst.step()) + " in " + where + left, report(worst));
    }

    private Card card() {
        List<LinkList> lists = new ArrayList<>(List.of(statistics(), apps(), shaders()));
        lists.removeIf(list -> list.links().isEmpty());
        return new Card(headline(), when(scope.track(), from(), findings.get(0).night()), lists);
    }

    /** The night, the track and the commits. */
    static String when(Track track, int from, int night) {
        String commits = track.commits(from, night);
        return track.nights().get(night).caption() + " · " + track.name() + (commits.isEmpty() ? "" : " · " + commits);
    }

    /** The totals that got worse, or on an app's page the app's own sums. */
    private LinkList statistics() {
        Extent whole = scope.group().app() == null ? Extent.TOTAL : Extent.APP;
        List<Finding> sums =
                findings.stream().filter(finding -> finding.extent() == whole).toList();
        List<Link> links = sums.stream()
                .limit(MOST_STATISTICS)
                .map(finding -> new Link(finding.statistic().name() + " " + size(finding.step()), report(finding)))
                .toList();
        return list("In total", links, sums.size());
    }

    private LinkList apps() {
        Map<String, String> apps = new LinkedHashMap<>();
        for (Finding finding : findings) {
            if (finding.extent() == Extent.APP) {
                apps.computeIfAbsent(String.valueOf(finding.app()), unused -> detail(finding, finding.step()));
            }
        }
        findings.forEach(finding -> finding.worst()
                .forEach(step -> apps.putIfAbsent(step.shader().identity().app(), "")));
        List<Link> links = apps.entrySet().stream()
                .limit(
                        scope.group().app() == null
                                        && scope.source().history().apps().size() > 1
                                ? MOST_NAMED
                                : 0)
                .map(app -> new Link(
                        PageScope.appName(app.getKey()) + app.getValue(),
                        up + SiteAddresses.page(scope.track(), app.getKey())))
                .toList();
        return list("Apps", links, links.isEmpty() ? 0 : apps.size());
    }

    /** Those that are still worse themselves come first, and then those that made a sum worse; one permutation of each. */
    private LinkList shaders() {
        Set<ShaderHistory> seen = new HashSet<>();
        Set<String> files = new HashSet<>();
        List<Link> links = new ArrayList<>();
        for (boolean own : List.of(true, false)) {
            for (Finding finding : findings) {
                for (ShaderStep step :
                        (finding.extent() == Extent.SHADER) == own ? finding.worst() : List.<ShaderStep>of()) {
                    if (seen.add(step.shader())
                            && links.size() < MOST_NAMED
                            && files.add(withoutPermutation(step.shader()))) {
                        links.add(new Link(
                                step.shader().identity().fullName() + detail(finding, step.change()),
                                up + SiteAddresses.shader(scope.track(), step.shader())));
                    }
                }
            }
        }
        return new LinkList(
                "Shaders", seen.size() > links.size() ? withMore(links, "and more", report(findings.get(0))) : links);
    }

    private static String withoutPermutation(ShaderHistory shader) {
        return shader.identity().fullName().replaceFirst("@[^/]*", "");
    }

    private static LinkList list(String label, List<Link> links, int all) {
        return new LinkList(
                label,
                all > links.size()
                        ? withMore(links, "and " + Figures.grouped(all - links.size()) + " more", null)
                        : links);
    }

    static List<Link> withMore(List<Link> links, String text, @Nullable String address) {
        List<Link> all = new ArrayList<>(links);
        all.add(new Link(text, address));
        return all;
    }

    private static String detail(Finding finding, Change change) {
        return " (" + finding.statistic().name() + " " + size(change) + ")";
    }

    private static String size(Change change) {
        return change.before() == 0 ? "0 → " + Figures.grouped(change.after()) : change.percentText();
    }

    private @Nullable String report(Finding finding) {
        String report = scope.source().report(finding.from(), finding.night());
        ReportAddress place = ReportAddress.ROOT.statistic(finding.statistic().name());
        if (finding.extent() == Extent.APP) {
            place = place.app(String.valueOf(finding.app()));
        } else if (finding.extent() == Extent.SHADER) {
            place = place.shader(finding.worst().get(0).shader().nameOn(finding.night()));
        }
        return report == null ? null : up + report + place;
    }
}
