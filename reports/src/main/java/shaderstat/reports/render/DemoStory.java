package shaderstat.reports.render;

import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.blame.BlamedLines;

/** A change in a few lines: its totals as a commit message has them, and the line to blame with its diff. */
public final class DemoStory {
    private DemoStory() {}

    public static String render(Comparison comparison, boolean colour) {
        Text text = new Text(colour);
        TextFormat.affectedTotals(text, comparison.diff());
        text.line(Estimates.NOTE).end().line(comparison.outcome() + ".");
        for (BlamedLines lines : comparison.blame().costly().stream().limit(1).toList()) {
            text.end().heading("The line to blame").line(lines.edit().place() + ": " + lines.summary());
            lines.edit().diff().forEach(line -> text.line("  " + line.replace("\t", "    ")));
        }
        return text.toString();
    }
}
