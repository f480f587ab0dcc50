package shaderstat.reports.render;

import shaderstat.reports.Explanation;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.number.Figures;

/** An explanation for a terminal. */
public final class ExplanationText {
    private ExplanationText() {}

    /** Gives no more than {@code mostLines} of each listing. */
    public static String render(Explanation explanation, boolean colour, int mostLines) {
        Text text = new Text(colour);
        explanation.findings().forEach(text::line);
        for (Explanation.Listing listing : explanation.listings()) {
            text.end().heading(listing.title());
            int leftOut = Math.max(0, listing.lines().size() - mostLines);
            for (String line : listing.lines().subList(0, listing.lines().size() - leftOut)) {
                // Assembly is indented with tabs, which would be spelt out as control characters.
                String shown = line.replace("\t", "    ");
                if (line.startsWith("+") || line.startsWith("-")) {
                    text.add(shown, line.startsWith("+") ? Movement.BETTER : Movement.WORSE)
                            .end();
                } else {
                    text.line(shown);
                }
            }
            if (leftOut > 0) {
                text.line("... and " + Figures.count(leftOut, "more line") + "; redirect the output to see them");
            }
        }
        return text.toString();
    }
}
