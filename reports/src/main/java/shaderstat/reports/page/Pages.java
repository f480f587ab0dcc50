package shaderstat.reports.page;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Fills the precompiled templates of {@code src/main/jte}, which escape whatever they are given. */
public final class Pages {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);
    private static final JsonFactory JSON = new JsonFactory();

    /** The style sheet of every page. */
    public static final String STYLE =
            resource(UPLOT + "dist/uPlot.min.css") + resource("/shaderstat/reports/page/page.css");

    /** The scripts of every page. A page carries a copy of the chart library, and so its licence too. */
    public static final String SCRIPT = "/*\n" + resource(UPLOT + "LICENSE") + "\n*/\n"
            + resource(UPLOT + "dist/uPlot.iife.min.js")
            + resource("/shaderstat/reports/page/page.js")
            + resource("/shaderstat/reports/page/charts.js");

    private Pages() {}

    /** The page that a template, such as {@code page/plot.jte}, makes of its one parameter. */
    public static String render(String template, Object model) {
        StringOutput page = new StringOutput();
        ENGINE.render(template, model, page);
        return page.toString();
    }

    /** A script or style sheet of our own, by its absolute name on the class path. */
    public static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Pages.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
