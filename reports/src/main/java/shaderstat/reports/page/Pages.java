package shaderstat.reports.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import shaderstat.stats.Resources;

/** Fills the precompiled templates of {@code src/main/jte}, which escape whatever they are given. */
public final class Pages {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);

    /** The style sheet of every page. */
    public static final String STYLE =
            Resources.text(Pages.class, UPLOT + "dist/uPlot.min.css") + Resources.text(Pages.class, "page.css");

    /** The scripts of every page. A page carries a copy of the chart library, and so its licence too. */
    public static final String SCRIPT = "/*\n" + Resources.text(Pages.class, UPLOT + "LICENSE") + "\n*/\n"
            + Resources.text(Pages.class, UPLOT + "dist/uPlot.iife.min.js")
            + Packed.SCRIPT
            + Resources.text(Pages.class, "page.js")
            + Resources.text(Pages.class, "charts.js");

    private Pages() {}

    /** The page that a template, such as {@code page/plot.jte}, makes of its one parameter. */
    public static String render(String template, Object model) {
        StringOutput page = new StringOutput();
        ENGINE.render(template, model, page);
        return page.toString();
    }
}
