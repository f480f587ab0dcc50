package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.reports.dashboard.SitePage.Link;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Concern;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.Overview;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Tone;
import shaderstat.reports.trend.ShaderGroup.Counts;
import shaderstat.reports.trend.Trend;

/** How one night went, in a few words. */
record NightOutcome(String headline, Tone tone) {
    static NightOutcome of(PageScope scope, int night) {
        Counts counts = scope.group().counts(night);
        if (counts.failing == counts.shaders) {
            return counts.shaders == 0
                    ? new NightOutcome("No shaders", Tone.PLAIN)
                    : new NightOutcome("Nothing compiled", Tone.WORSE);
        }
        if (night == 0) {
            return new NightOutcome("The first run", Tone.PLAIN);
        }
        if (counts.newlyFailing > 0) {
            return new NightOutcome(Figures.count(counts.newlyFailing, "shader") + " newly failing", Tone.WORSE);
        }
        if (counts.affected == 0) {
            boolean compared = scope.group().trends().stream().anyMatch(trend -> trend.step(night) != null);
            return new NightOutcome(compared ? "No changes" : "Nothing in common with earlier runs", Tone.PLAIN);
        }
        List<Overview.Part> parts = movedTotals(scope, night);
        if (parts.isEmpty()) {
            return new NightOutcome("Code changed, and no total moved", Tone.PLAIN);
        }
        boolean worse = parts.stream().anyMatch(part -> part.outcome() == Movement.WORSE);
        return new NightOutcome(
                new Overview(parts).sentence(),
                worse ? Tone.WORSE : Tone.of(parts.get(0).outcome()));
    }

    /** Those of a report's verdict that moved, or else the first other. Counting totals would count one change many times. */
    private static List<Overview.Part> movedTotals(PageScope scope, int night) {
        Map<String, Trend> trends = new LinkedHashMap<>();
        scope.group().trends().stream()
                .filter(trend -> trend.step(night) != null)
                .forEach(trend -> trends.put(trend.statistic().name(), trend));
        List<Overview.Part> parts = new ArrayList<>();
        for (Concern concern : Overview.CONCERNS) {
            concern.statistics().stream()
                    .filter(trends::containsKey)
                    .findFirst()
                    .map(trends::remove)
                    .flatMap(trend -> moved(concern.label(), trend, night))
                    .ifPresent(parts::add);
        }
        return !parts.isEmpty()
                ? parts
                : trends.values().stream()
                        .flatMap(trend -> moved(trend.statistic().name(), trend, night).stream())
                        .limit(1)
                        .toList();
    }

    private static Optional<Overview.Part> moved(String label, Trend trend, int night) {
        return Optional.ofNullable(trend.step(night))
                .filter(Change::moved)
                .map(step -> new Overview.Part(
                        label,
                        trend.statistic().name(),
                        step.percentText(),
                        step.outcome(trend.statistic().direction())));
    }

    /** The card at the top of a page. */
    static SitePage.Status ofNewest(PageScope scope, String up) {
        int night = scope.newest();
        Counts counts = scope.group().counts(night);
        String detail = scope.track().newest().caption() + " · " + Figures.count(counts.shaders, "shader") + ", "
                + Figures.grouped(counts.affected) + " affected, " + Figures.grouped(counts.failing) + " failing · "
                + Figures.count(RegressionCards.count(scope), "open regression");
        List<Link> reports = new ArrayList<>();
        String report = scope.source().report(night);
        if (report != null) {
            reports.add(new Link("Latest report", up + report + scope.placeInReport()));
        }
        NightOutcome outcome = of(scope, night);
        return new SitePage.Status(
                new Link(scope.title(), up + scope.page()), outcome.headline, outcome.tone, detail, reports);
    }
}
