package shaderstat.reports.render;

import java.io.IOException;
import java.io.Writer;
import shaderstat.reports.Explanation;
import shaderstat.reports.page.Pages;

/** The forms in which {@code explain} writes. */
public enum ExplanationFormat {
    TEXT,
    JSON,
    HTML;

    /** Only text takes colour, and a limit on the lines of each listing. */
    public void write(Explanation explanation, boolean colour, int mostLines, Writer out) throws IOException {
        switch (this) {
            case TEXT -> out.write(ExplanationText.render(explanation, colour, mostLines));
            case JSON -> JsonFormat.print(explanation, out);
            case HTML -> out.write(Pages.render("report/explain.jte", explanation));
        }
    }
}
