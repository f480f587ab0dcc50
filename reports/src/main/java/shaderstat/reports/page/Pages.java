package shaderstat.reports.page;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import shaderstat.stats.Resources;

/** Fills the precompiled templates of {@code src/main/jte}, which escape whatever they are given. */
public final class Pages {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);
    private static final JsonFactory JSON = new JsonFactory();

    /** The style sheet of every page. */
    public static final String STYLE =
            Resources.text(Pages.class, UPLOT + "dist/uPlot.min.css") + Resources.text(Pages.class, "page.css");

    /** The scripts of every page. A page carries a copy of the chart library, and so its licence too. */
    public static final String SCRIPT = "/*\n" + Resources.text(Pages.class, UPLOT + "LICENSE") + "\n*/\n"
            + Resources.text(Pages.class, UPLOT + "dist/uPlot.iife.min.js")
            + Resources.text(Pages.class, "page.js")
            + Resources.text(Pages.class, "charts.js");

    private Pages() {}

    /** The page that a template, such as {@code page/plot.jte}, makes of its one parameter. */
    public static String render(String template, Object model) {
        StringOutput page = new StringOutput();
        ENGINE.render(template, model, page);
        return page.toString();
    }

    /** Writes one JSON value. */
    @FunctionalInterface
    public interface JsonValue {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** Data for a page's script. A template prints it as the text of an element, so it is escaped like any text. */
    public static String json(JsonValue value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            value.writeTo(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
