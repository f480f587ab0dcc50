package shaderstat.reports.dashboard;

import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.html.HtmlReport;
import shaderstat.reports.page.Packed;
import shaderstat.reports.page.Pages;

/**
 * A night's HTML report, a third of its usual size: the body is {@link Packed}, and all nights share one style sheet and
 * one script.
 */
public record ReportPage(String title, String packedBody) {
    static ReportPage of(Comparison comparison) {
        String page = HtmlReport.render(List.of(comparison), SiteAddresses.UP + SiteAddresses.FRONT_PAGE);
        String body = page.substring(page.indexOf("<main>") + "<main>".length(), page.indexOf("</main>"));
        String title = comparison.diff().before().info().name() + " → "
                + comparison.diff().after().info().name();
        return new ReportPage(title, Packed.text(body));
    }

    String html() {
        return Pages.render("dashboard/report.jte", this);
    }
}
