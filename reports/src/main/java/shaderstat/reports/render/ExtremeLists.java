package shaderstat.reports.render;

import java.util.List;
import shaderstat.reports.diff.Extremes;
import shaderstat.reports.diff.Extremes.End;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.number.Figures;
import shaderstat.reports.render.Layout.Listing;
import shaderstat.stats.Run;

/** The worst and the best shaders of one run, in the layout of report-fossil.py. */
public final class ExtremeLists {
    public static final int USUAL_LENGTH = 40;

    private static final int NAME_GAP = 5;

    private ExtremeLists() {}

    /** The lists that the layout asks for. */
    public static String render(Run run, Selection selection, Layout layout, int length) {
        Text text = new Text(layout.colour());
        write(text, run, selection, layout, length);
        return text.toString();
    }

    static void write(Text text, Run run, Selection selection, Layout layout, int length) {
        for (End end : End.values()) {
            List<String> statistics = layout.lists().get(end == End.WORST ? Listing.WORST : Listing.BEST);
            if (statistics != null) {
                for (Extremes list : Extremes.of(run, selection, end, statistics, length)) {
                    write(text, list);
                }
            }
        }
    }

    private static void write(Text text, Extremes list) {
        int width = 0;
        for (Extremes.Entry entry : list.entries()) {
            width = Math.max(width, Text.width(entry.name()));
        }
        text.heading(" " + list.end() + " SHADERS - " + list.statistic().name());
        for (Extremes.Entry entry : list.entries()) {
            text.line(" " + Text.left(entry.name(), width + NAME_GAP) + Figures.plain(entry.value()));
        }
        text.end();
    }
}
