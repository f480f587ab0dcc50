package shaderstat.reports.render;

import java.util.List;
import shaderstat.reports.Estimates;
import shaderstat.reports.diff.Extremes;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;

/** The worst and the best shaders of one run, in the layout of report-fossil.py. */
public final class ExtremeLists {
    public static final int USUAL_LENGTH = 40;

    private static final int NAME_GAP = 5;

    private ExtremeLists() {}

    /** As a report of its own, which says so if the run's figures are estimates. */
    public static String report(RunInfo run, List<Extremes> lists, boolean colour) {
        return render(lists, colour) + (Estimates.in(run) ? Estimates.NOTE + "\n" : "");
    }

    static String render(List<Extremes> lists, boolean colour) {
        Text text = new Text(colour);
        for (Extremes list : lists) {
            write(text, list);
        }
        return text.toString();
    }

    static void write(Text text, Extremes list) {
        int width = 0;
        for (Extremes.RankedShader entry : list.entries()) {
            width = Math.max(width, Text.width(entry.name()));
        }
        text.heading(" " + list.end() + " SHADERS - " + list.statistic().name());
        for (Extremes.RankedShader entry : list.entries()) {
            text.line(" " + Text.left(entry.name(), width + NAME_GAP) + Figures.plain(entry.value()));
        }
        text.end();
    }
}
