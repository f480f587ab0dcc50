package shaderstat.reports.dashboard;

import java.util.List;
import shaderstat.reports.page.Pages;
import shaderstat.reports.page.ReportJson;

/** The page that searches for shaders and shows one's history. Its script loads what it needs of each track. */
public record ShadersPage(String tracksJson) {
    record TrackEntry(String id, String name, String page, String index) {}

    static ShadersPage of(List<Track> tracks) {
        return new ShadersPage(ReportJson.text(tracks.stream()
                .map(track -> new TrackEntry(
                        SiteAddresses.slug(track, null),
                        track.name(),
                        SiteAddresses.page(track, null),
                        SiteAddresses.shaderIndex(track)))
                .toList()));
    }

    String html() {
        return Pages.render("dashboard/shaders.jte", this);
    }
}
