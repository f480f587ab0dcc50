package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.gate.GateResult.Offender;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Status;

/** Judges the gates that count shaders which could not be compared. */
final class CountGates {
    private static final Limit NONE = new Limit(0, false);

    private final Uncompared uncompared;
    private final int shadersBefore;
    private final AcceptedShaders acceptedShaders;

    CountGates(Diff diff, AcceptedShaders acceptedShaders) {
        this.acceptedShaders = acceptedShaders;
        uncompared = diff.uncompared();
        shadersBefore = diff.compared() + uncompared.lost().size();
    }

    /** Holds in every comparison, gated or not. */
    GateResult stillCompiling() {
        return result("every shader still compiles", NONE, newlyFailing(), "newly failing");
    }

    /** Holds in a gated comparison, because an edited pipeline gets a new name and would slip past every rule. */
    GateResult pipelinesMatch() {
        return result(
                "every pipeline is matched",
                NONE,
                unmatched(Row::isPipeline),
                "in one run only, which no rule can check; --accept-unmatched allows that");
    }

    GateResult lost(Rule rule) {
        List<Offender> lost = newlyFailing();
        addUnmatched(lost, uncompared.onlyBefore(), row -> row.status() == Status.OK, "only before");
        return result(rule.text(), rule.limit(), lost, "lost");
    }

    GateResult unmatched(Rule rule) {
        return result(rule.text(), rule.limit(), unmatched(row -> true), "in one run only");
    }

    private List<Offender> newlyFailing() {
        List<Offender> offenders = new ArrayList<>();
        for (Uncompared.Failure failure : uncompared.newlyFailing()) {
            if (!acceptedShaders.accepts(failure.compiled(), Acceptance.FAILING)) {
                offenders.add(
                        new Offender(failure.compiled().name(), failure.failed().trouble()));
            }
        }
        return offenders;
    }

    private List<Offender> unmatched(Predicate<Row> counts) {
        List<Offender> offenders = new ArrayList<>();
        addUnmatched(offenders, uncompared.onlyBefore(), counts, "only before");
        addUnmatched(offenders, uncompared.onlyAfter(), counts, "only after");
        return offenders;
    }

    private void addUnmatched(List<Offender> offenders, List<Row> rows, Predicate<Row> counts, String detail) {
        for (Row row : rows) {
            if (counts.test(row) && !acceptedShaders.accepts(row, Acceptance.UNMATCHED)) {
                offenders.add(new Offender(row.name(), detail));
            }
        }
    }

    private GateResult result(String rule, Limit limit, List<Offender> offenders, String what) {
        int count = offenders.size();
        String finding = Figures.count(count, "shader") + " " + what
                + (limit.relative() ? " (" + Figures.share(count, shadersBefore) + ")" : "");
        boolean passed = !limit.isExceededBy(count, shadersBefore);
        return GateResult.of(rule, "", passed, finding, passed ? List.of() : offenders, List.of());
    }
}
