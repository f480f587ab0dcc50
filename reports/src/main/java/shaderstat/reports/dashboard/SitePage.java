package shaderstat.reports.dashboard;

import java.util.List;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.Pages;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Tone;
import shaderstat.stats.Resources;

/**
 * What the dashboard's template prints.
 *
 * @param trail the pages above this one
 * @param csv the address of the figures behind its charts
 */
public record SitePage(String title, List<Link> trail, List<Status> statuses, List<Section> sections, String csv) {
    public static final String STYLE = Resources.text(SitePage.class, "dashboard.css");

    public record Link(String text, String address) {}

    /** How a track's newest run went. */
    public record Status(Link track, String headline, Tone tone, String detail, List<Link> reports) {}

    /** The {@code steady} charts are flat, and are folded away. */
    public record Section(
            String id, String heading, String note, List<Chart> charts, List<Chart> steady, List<Table> tables) {}

    String html() {
        return Pages.render("dashboard/page.jte", this);
    }
}
