package shaderstat.reports.diff;

import java.util.List;
import shaderstat.stats.InputException;

/** Refuses two runs that leave nothing to compare, which must never pass for "no change". */
final class Comparability {
    private Comparability() {}

    static void require(Diff diff) {
        String runs = "'" + diff.before().info().name() + "' and '"
                + diff.after().info().name() + "'";
        Uncompared rest = diff.uncompared();
        if (diff.compared() == 0) {
            // A change that breaks or replaces every shader gets a verdict: it is no mistake in the command.
            if (rest.newlyFailing().isEmpty() && !replacesAll(diff) && !isMeasuredOnOtherChips(diff)) {
                throw new InputException(runs + " have no shader in common that compiled in both"
                        + diff.selection().atStages()
                        + " (" + rest.counts() + ")" + example(rest.onlyBefore(), "before")
                        + example(rest.onlyAfter(), "after"));
            }
            return;
        }
        for (String typed : diff.selection().statistics()) {
            if (diff.find(typed) == null) {
                throw new InputException(
                        "--stats: " + runs + " have no statistic '" + typed + "' in common", typed, diff.knownNames());
            }
        }
        if (diff.statistics().isEmpty()) {
            throw new InputException(runs + " have no statistic in common");
        }
    }

    /** Where nothing compiled before, it is likelier that the side was not rebuilt than that all of it was mended. */
    private static boolean replacesAll(Diff diff) {
        SourceChanges changes = diff.sourceChanges();
        return changes != null
                && changes.inOneRepository()
                && diff.uncompared().differs()
                && diff.uncompared().fixed().isEmpty();
    }

    /** One chip of several may lack a feature that every shader needs. */
    private static boolean isMeasuredOnOtherChips(Diff diff) {
        SourceChanges changes = diff.sourceChanges();
        List<Counterparts> failing = diff.uncompared().failingInBoth();
        return changes != null
                && !failing.isEmpty()
                && failing.stream()
                        .map(Counterparts::after)
                        .allMatch(row ->
                                row.exceedsChip() && changes.compiledElsewhere().test(row));
    }

    private static String example(List<Row> rows, String side) {
        return rows.isEmpty()
                ? ""
                : "\n  " + side + " has, for example, " + rows.get(0).name();
    }
}
