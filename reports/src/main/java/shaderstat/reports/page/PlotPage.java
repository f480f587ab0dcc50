package shaderstat.reports.page;

import java.util.List;

/** A page of a few paragraphs, then charts, then tables. */
public record PlotPage(String title, List<String> paragraphs, List<Chart> charts, List<Table> tables) {
    /** The page as one self-contained HTML file. */
    public String html() {
        return Pages.render("page/plot.jte", this);
    }
}
