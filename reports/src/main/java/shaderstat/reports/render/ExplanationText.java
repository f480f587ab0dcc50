package shaderstat.reports.render;

import shaderstat.reports.Explanation;
import shaderstat.reports.diff.Outcome;

/** An explanation for a terminal. */
public final class ExplanationText {
    private ExplanationText() {}

    public static String render(Explanation explanation, boolean colour) {
        Text text = new Text(colour);
        explanation.findings().forEach(text::line);
        for (Explanation.Listing listing : explanation.listings()) {
            text.end().heading(listing.title());
            for (String line : listing.lines()) {
                // Assembly is indented with tabs, which would be spelt out as control characters.
                String shown = line.replace("\t", "    ");
                if (line.startsWith("+") || line.startsWith("-")) {
                    text.add(shown, line.startsWith("+") ? Outcome.BETTER : Outcome.WORSE).end();
                } else {
                    text.line(shown);
                }
            }
        }
        return text.toString();
    }
}
