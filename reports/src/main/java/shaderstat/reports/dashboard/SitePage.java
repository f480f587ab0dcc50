package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.page.Pages;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Tone;

/**
 * What the dashboard's template prints.
 *
 * @param up the way from the page to the top of the site
 * @param trail the pages above this one
 * @param note what holds for all its figures, or empty
 * @param csv the address of the figures behind its charts
 * @param chartData those figures, packed
 */
public record SitePage(
        String title,
        String up,
        List<Link> trail,
        String note,
        List<Status> statuses,
        List<Section> sections,
        String csv,
        String chartData) {

    /** Without an address it is plain text. */
    public record Link(String text, @Nullable String address) {}

    /** How a track's newest run went. */
    public record Status(Link track, String headline, Tone tone, String detail, List<Link> reports) {}

    /** The place of a chart, which the page's script fills. */
    public record ChartFrame(String id, String title) {}

    /** A regression or a failure: what, when, and lists of what it touched. */
    public record Card(Link headline, String when, List<LinkList> lists) {
        /** With links to the same event on other tracks, if there are any. */
        Card alsoOn(List<Link> others) {
            List<LinkList> all = new ArrayList<>(lists);
            if (!others.isEmpty()) {
                all.add(new LinkList("Also on", others));
            }
            return new Card(headline, when, all);
        }
    }

    public record LinkList(String label, List<Link> links) {}

    /** The {@code steady} charts are flat, and are folded away. */
    public record Section(
            String id,
            String heading,
            String note,
            List<Card> cards,
            List<ChartFrame> charts,
            List<ChartFrame> steady,
            List<Table> tables) {}

    String html() {
        return Pages.render("dashboard/page.jte", this);
    }
}
