package shaderstat.reports.bisect;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.Estimates;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.stats.TextTable;

/** Prints a {@link Bisection}. */
public final class BisectionText {
    private BisectionText() {}

    public static String render(Bisection bisection) {
        StringBuilder text = new StringBuilder(Figures.count(bisection.shares().size(), "difference") + " between '"
                + bisection.whole().before().info().name() + "' and '"
                + bisection.whole().after().info().name() + "'. Compiled "
                + Figures.count(bisection.shaders(), "affected shader") + " under "
                + Figures.count(bisection.revisions(), "set") + " of differences.\n");
        text.append(Estimates.in(bisection.whole()) ? Estimates.NOTE + "\n\n" : "\n");
        text.append(TextTable.of(table(bisection)));
        String statistic = bisection.statistics().get(0).name();
        bisection
                .worst()
                .ifPresent(share -> text.append("\nWorst for " + statistic + ": " + share.difference() + "\n"));
        for (Bisection.Culprits culprits : bisection.culprits()) {
            text.append("\nThe gate '" + culprits.rule() + "' fails with ");
            text.append(culprits.sets().size() > 1 ? "any one of these" : "just this");
            text.append(culprits.proven() ? ":\n" : ", from which nothing can be dropped (a smaller set may exist):\n");
            for (List<String> set : culprits.sets()) {
                text.append("  ").append(String.join("  +  ", set)).append('\n');
            }
        }
        return text.toString();
    }

    private static List<List<String>> table(Bisection bisection) {
        List<String> heading = new ArrayList<>(List.of("Difference"));
        List<String> all = new ArrayList<>(List.of("All together"));
        for (StatisticDiff statistic : bisection.statistics()) {
            Change total = statistic.total().all();
            heading.addAll(List.of(statistic.name(), "Share"));
            all.addAll(List.of(Figures.signed(total.delta()) + " (" + total.percentText() + ")", ""));
        }
        heading.add("Affects alone");
        all.add(Figures.grouped(bisection.shaders()));
        List<List<String>> rows = new ArrayList<>(List.of(heading));
        for (Bisection.Share share : bisection.shares()) {
            List<String> row = new ArrayList<>(List.of(share.difference()));
            for (int i = 0; i < share.deltas().size(); i++) {
                double delta = share.deltas().get(i);
                double whole = bisection.statistics().get(i).total().all().delta();
                row.add(delta == 0 ? "0" : Figures.signed(delta));
                row.add(delta == 0 || whole == 0 ? "" : Math.round(100 * delta / whole) + "%");
            }
            row.add(Figures.grouped(share.affectedAlone()));
            rows.add(row);
        }
        rows.add(all);
        return rows;
    }
}
