package shaderstat.reports.html;

import java.util.List;
import shaderstat.reports.Block;
import shaderstat.reports.Comparison;
import shaderstat.reports.page.Pages;

/**
 * A comparison as one HTML file.
 *
 * @param blocks finished, escaped HTML for each distinct GPU
 */
public record HtmlReport(String title, List<Block> blocks) {
    public static final String STYLE = Pages.resource("/shaderstat/reports/html/report.css");
    public static final String SCRIPT = Pages.resource("/shaderstat/reports/html/report.js");

    public static String render(List<Comparison> comparisons) {
        int gpus = comparisons.size();
        List<Block> blocks =
                Block.merged(comparisons, each -> Pages.render("report/gpu.jte", new GpuSection(each, gpus)));
        Comparison first = comparisons.get(0);
        String title = first.diff().before().info().name() + " → "
                + first.diff().after().info().name();
        return Pages.render("report/report.jte", new HtmlReport(title, blocks));
    }
}
