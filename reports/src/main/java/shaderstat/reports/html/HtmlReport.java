package shaderstat.reports.html;

import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.GpuBlock;
import shaderstat.reports.GpuSummary;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.page.Pages;
import shaderstat.reports.page.Table;
import shaderstat.stats.AbsolutePaths;
import shaderstat.stats.Resources;
import shaderstat.stats.RunInfo;

/**
 * A comparison as one HTML file.
 *
 * @param home the address of the site that it is part of, or empty
 * @param summary a row for each GPU
 * @param compilers a sentence on whose compilers they were, or empty
 * @param blocks finished, escaped HTML for each distinct GPU
 */
public record HtmlReport(
        String before, String after, String home, Table summary, String compilers, List<GpuBlock> blocks) {
    public static final String STYLE = Resources.text(HtmlReport.class, "report.css");
    public static final String SCRIPT =
            Resources.text(HtmlReport.class, "shaders.js") + Resources.text(HtmlReport.class, "report.js");

    public static String render(List<Comparison> comparisons) {
        return render(comparisons, "");
    }

    public static String render(List<Comparison> comparisons, String home) {
        int gpus = comparisons.size();
        List<GpuBlock> blocks =
                GpuBlock.merged(comparisons, each -> Pages.render("report/gpu.jte", new GpuSection(each, gpus)));
        Diff first = comparisons.get(0).diff();
        return Pages.render(
                "report/report.jte",
                new HtmlReport(
                        name(first.before().info()),
                        name(first.after().info()),
                        home,
                        GpuSummary.table(comparisons),
                        GpuSummary.note(comparisons),
                        blocks));
    }

    /** The runs of several GPUs are named NAME@gpu, and the title stands for them all. */
    private static String name(RunInfo run) {
        String suffix = "@" + run.gpu();
        String name = AbsolutePaths.shorten(run.name());
        return name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name;
    }
}
