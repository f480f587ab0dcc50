package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import shaderstat.reports.html.ReportAddress;
import shaderstat.reports.number.Figures;
import shaderstat.reports.trend.Finding;
import shaderstat.reports.trend.ShaderGroup;
import shaderstat.reports.trend.ShaderHistory;

/** What a page, or one line of its charts, is about: one app of a track, or all of them. */
record PageScope(TrackHistory source, ShaderGroup group, List<Finding> findings, List<ShaderHistory> failing) {
    static PageScope whole(TrackHistory source) {
        List<ShaderHistory> failing = source.history().shaders().stream()
                .filter(ShaderHistory::isFailing)
                .sorted(Comparator.comparing(shader -> shader.identity().fullName()))
                .toList();
        return new PageScope(source, source.history().total(), source.findings(), failing);
    }

    /** One for each app that the track has ever had, so that no address goes dead. */
    List<PageScope> apps() {
        Map<String, List<Finding>> findingsByApp = findings.stream()
                .filter(finding -> finding.app() != null)
                .collect(Collectors.groupingBy(finding -> String.valueOf(finding.app())));
        Map<String, List<ShaderHistory>> failingByApp = failing.stream()
                .collect(Collectors.groupingBy(shader -> shader.identity().app()));
        return source.history().apps().stream()
                .map(app -> new PageScope(
                        source,
                        app,
                        findingsByApp.getOrDefault(app.app(), List.of()),
                        failingByApp.getOrDefault(app.app(), List.of())))
                .toList();
    }

    Track track() {
        return source.track();
    }

    int newest() {
        return source.history().newest();
    }

    String title() {
        String app = group.app();
        return app == null ? track().name() : appName(app) + " · " + track().name();
    }

    String page() {
        return SiteAddresses.page(track(), group.app());
    }

    ReportAddress placeInReport() {
        String app = group.app();
        return app == null ? ReportAddress.ROOT : ReportAddress.ROOT.app(app);
    }

    String csv() {
        return SiteAddresses.csv(track(), group.app());
    }

    /** How a night's corpus differs from the one before, or empty. */
    String corpusChange(int night) {
        ShaderGroup.Counts counts = group.counts(night);
        List<String> parts = new ArrayList<>();
        if (counts.added > 0) {
            parts.add(Figures.count(counts.added, "shader") + " added");
        }
        if (counts.removed > 0) {
            parts.add(Figures.count(counts.removed, "shader") + " removed");
        }
        return String.join(", ", parts);
    }

    static String appName(String app) {
        return app.isEmpty() || app.equals(".") ? "(top folder)" : app;
    }
}
