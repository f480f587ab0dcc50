package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.Remarks;
import shaderstat.reports.number.Figures;

/** A comparison's {@link Remarks} for the formats that are plain text. */
final class RemarkLines {
    private static final int NAMED = 40;

    private RemarkLines() {}

    static String of(Comparison comparison) {
        return text(Remarks.of(comparison));
    }

    /** What a compiler could not take before and cannot take now has no place in the message of a commit to it. */
    static String forCommitMessage(Comparison comparison) {
        List<Remarks> lists = new ArrayList<>(Remarks.of(comparison));
        lists.removeIf(list -> List.of(Remarks.FAILING, Remarks.BEYOND_CHIP).contains(list.title())
                && comparison.diff().sourceChanges() == null);
        return text(lists);
    }

    private static String text(List<Remarks> lists) {
        Text text = new Text(false);
        for (Remarks list : lists) {
            text.line("*** " + list.title() + ":");
            list.items().stream().limit(NAMED).forEach(item -> text.line(item.toString()));
            if (list.items().size() > NAMED) {
                text.line("and " + Figures.grouped(list.items().size() - NAMED) + " more");
            }
            text.end();
        }
        return text.toString();
    }
}
