package shaderstat.reports;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shaderstat.reports.diff.Counterparts;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.stats.Run;
import shaderstat.stats.rule.RuleFirings;

/** A list that every format prints beside the figures, so that a reader knows what they leave out and what they join. */
public record Remarks(String title, List<Remark> items) {
    public static final String FAILING = "Failing on both sides";

    public static final String BEYOND_CHIP = "Needs what this chip lacks";

    public record Remark(String name, String detail) {
        @Override
        public String toString() {
            return name + ": " + detail;
        }
    }

    /** The lists that are not empty. */
    public static List<Remarks> of(Comparison comparison) {
        Diff diff = comparison.diff();
        List<Remark> unmeasured = comparison.verdict().unmeasured().stream()
                .map(each -> new Remark(each.name(), each.reason()))
                .toList();
        List<Remark> renamed = diff.renamed().stream()
                .map(each ->
                        new Remark(each.after().name(), "was " + each.before().name()))
                .toList();
        Set<String> listed = unmeasured.stream().map(Remark::name).collect(Collectors.toSet());
        List<Remark> failing = diff.uncompared().failingInBoth().stream()
                .filter(each -> !listed.contains(each.after().name()))
                .filter(each -> !each.after().exceedsChip())
                .map(each -> new Remark(each.after().name(), each.after().trouble()))
                .toList();
        List<Remark> beyondChip = Stream.concat(
                        diff.uncompared().failingInBoth().stream().map(Counterparts::after),
                        diff.uncompared().onlyAfter().stream())
                .filter(Row::exceedsChip)
                .map(row -> new Remark(row.name(), row.note()))
                .toList();
        return Stream.of(
                        new Remarks("Not measured", unmeasured),
                        new Remarks("Paired across a change of name", renamed),
                        new Remarks(FAILING, failing),
                        new Remarks(BEYOND_CHIP, beyondChip),
                        new Remarks("Rules of the revision before", firings(diff.before())),
                        new Remarks("Rules of the revision", firings(diff.after())))
                .filter(list -> !list.items.isEmpty())
                .toList();
    }

    private static List<Remark> firings(Run run) {
        return RuleFirings.of(run.info(), run.table()).stream()
                .map(each -> new Remark(each.rule(), each.describe()))
                .toList();
    }
}
