package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.dashboard.SitePage.Link;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Movement;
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
        int better = totals(scope, night, Movement.BETTER);
        int worse = totals(scope, night, Movement.WORSE);
        return new NightOutcome(
                Figures.count(better, "total") + " better, " + worse + " worse",
                worse > 0 ? Tone.WORSE : better > 0 ? Tone.BETTER : Tone.PLAIN);
    }

    private static int totals(PageScope scope, int night, Movement outcome) {
        int count = 0;
        for (Trend trend : scope.group().trends()) {
            Change step = trend.step(night);
            count += step != null && step.outcome(trend.statistic().direction()) == outcome ? 1 : 0;
        }
        return count;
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
