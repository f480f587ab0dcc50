package shaderstat.reports.dashboard;

import java.io.IOException;
import shaderstat.reports.html.HtmlReport;
import shaderstat.reports.page.Packed;
import shaderstat.reports.page.Pages;
import shaderstat.stats.Resources;

/** The style sheets and scripts that the site's pages share. Each address lacks its {@code .css} or {@code .js}. */
public final class SiteAssets {
    public static final String OF_PAGES = "assets/site";
    public static final String OF_REPORTS = "assets/report";

    private SiteAssets() {}

    static void writeTo(Site site) throws IOException {
        site.write(OF_PAGES + ".css", Pages.STYLE + own("dashboard.css"));
        site.write(
                OF_PAGES + ".js", Pages.SCRIPT + own("trends.js") + own("shader-search.js") + own("shader-history.js"));
        site.write(OF_REPORTS + ".css", Pages.STYLE + HtmlReport.STYLE);
        site.write(
                OF_REPORTS + ".js",
                Packed.SCRIPT + own("open-report.js") + "openReport(() => {\n" + Pages.SCRIPT + HtmlReport.SCRIPT
                        + "\n});\n");
    }

    private static String own(String name) {
        return Resources.text(SiteAssets.class, name);
    }
}
