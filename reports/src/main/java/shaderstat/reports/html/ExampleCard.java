package shaderstat.reports.html;

import java.util.List;
import java.util.Locale;
import shaderstat.reports.Comparison;
import shaderstat.reports.Example;
import shaderstat.reports.Explanation;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Tone;

/** One example as the page shows it: a line that opens to its figures, its explanation and its diffs. */
public record ExampleCard(
        String kind, String name, String change, Tone tone, Table figures, List<String> findings, List<Code> listings) {
    private static final int MOST_LINES = 1_500;

    /** The start of a listing, and how many lines follow it. */
    public record Code(String title, List<String> lines, int leftOut) {
        /** The class that colours a line. */
        public static String style(String line) {
            return line.startsWith("+")
                    ? "added"
                    : line.startsWith("-") ? "removed" : line.startsWith("@") ? "hunk" : "";
        }
    }

    static ExampleCard of(Comparison comparison, Example example) {
        String name = example.shader().name();
        Explanation explanation = comparison.explanations().getOrDefault(name, new Explanation(List.of(), List.of()));
        String summary = "only its code changed";
        Tone tone = Tone.MUTED;
        StatisticDiff focus = comparison.focus();
        if (focus != null) {
            Change change = focus.of(example.pair());
            summary = focus.name() + " " + change.caption();
            tone = Tone.of(change.outcome(focus.direction()));
        }
        return new ExampleCard(
                example.kind().name().toLowerCase(Locale.ROOT),
                name,
                summary,
                tone,
                ReportTables.shader(comparison.diff(), example.pair()),
                explanation.findings(),
                explanation.listings().stream().map(ExampleCard::shortened).toList());
    }

    private static Code shortened(Explanation.Listing listing) {
        int shown = Math.min(listing.lines().size(), MOST_LINES);
        return new Code(
                listing.title(),
                listing.lines().subList(0, shown),
                listing.lines().size() - shown);
    }
}
