package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.GpuBlock;
import shaderstat.reports.diff.Diff;

/** What goes into a Mesa commit message. */
final class CommitFormat {
    private CommitFormat() {}

    static String render(List<Comparison> comparisons) {
        List<String> blocks = new ArrayList<>();
        String heading = OpenGlReport.suits(comparisons.get(0).diff().before()) ? "shader-db" : "fossil-db";
        for (GpuBlock block : GpuBlock.merged(comparisons, CommitFormat::body)) {
            String gpus = block.label().isEmpty() ? "" : " (" + Text.printable(block.label()) + ")";
            blocks.add(heading + gpus + ":\n" + block.body());
        }
        return String.join("\n", blocks);
    }

    private static String body(Comparison comparison) {
        Diff diff = comparison.diff();
        Text text = new Text(false);
        if (!OpenGlReport.suits(diff.before())) {
            TextFormat.affectedTotals(text, diff);
        } else if (!diff.changedStatistics().isEmpty()) {
            OpenGlReport.pasted(text, diff);
        }
        if (diff.changedStatistics().isEmpty()) {
            text.line(diff.affected() > 0 ? "no stat changes" : "no changes");
        }
        if (diff.uncompared().differs()) {
            text.line("Not compared: " + diff.uncompared().counts());
        }
        for (String notice : comparison.notices()) {
            text.line("Note: " + notice);
        }
        String remarks = RemarkLines.forCommitMessage(comparison);
        return text + (remarks.isEmpty() ? "" : "\n" + remarks.stripTrailing() + "\n");
    }
}
