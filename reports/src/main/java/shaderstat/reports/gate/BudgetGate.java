package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.gate.GateResult.Offender;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;
import shaderstat.stats.chip.VendorFigures;
import shaderstat.stats.name.Glob;

/** Judges one budget, on a run alone or on a comparison. */
final class BudgetGate {
    /** {@code pair} is -1 for a shader that has no figure before. */
    private record Breach(Offender offender, double excess, int pair) {}

    private final Budget budget;
    private final Glob names;
    private final Run run;
    private final @Nullable Column column;
    private final AcceptedShaders acceptedShaders;
    private final List<Breach> breaches = new ArrayList<>();
    private int watched;
    private int pastAlready;

    private BudgetGate(Budget budget, Run run, AcceptedShaders acceptedShaders) {
        this.budget = budget;
        this.names = Glob.ofShaders(budget.names());
        this.run = run;
        this.column = VendorFigures.find(run, budget.statistic());
        this.acceptedShaders = acceptedShaders;
    }

    /** A shader that does not compile is not known to be within its budget. */
    static GateResult judge(Budget budget, Run run, AcceptedShaders acceptedShaders) {
        BudgetGate gate = new BudgetGate(budget, run, acceptedShaders);
        gate.requireSubject(run.info().shard().isWhole() && !isPartial(run), run);
        for (int index = 0; index < run.table().size(); index++) {
            Row row = new Row(run.table(), index);
            if (row.status() == Status.OK) {
                gate.checkAlone(row);
            } else if (gate.names.matches(row.name())
                    && !lacksFeature(run, row)
                    && !acceptedShaders.accepts(row, Acceptance.FAILING)) {
                gate.watched++;
                gate.breaches.add(new Breach(new Offender(row.name(), "not measured: " + row.trouble()), 0, -1));
            }
        }
        return gate.result();
    }

    /** Other gates answer for the shaders that do not compile. */
    static GateResult judge(Budget budget, Diff diff, AcceptedShaders acceptedShaders, UnmeasuredChanges unmeasured) {
        Run after = diff.after();
        BudgetGate gate = new BudgetGate(budget, after, acceptedShaders);
        gate.requireSubject(after.info().shard().isWhole() && !isPartial(after), diff.before(), after);
        Column before = VendorFigures.find(diff.before(), budget.statistic());
        for (int pair = 0; pair < diff.compared(); pair++) {
            int oldRow = diff.beforeRow(pair).index();
            if (before == null || !before.has(oldRow)) {
                gate.checkAlone(diff.afterRow(pair));
            } else if (gate.names.matches(diff.name(pair))
                    || gate.names.matches(diff.beforeRow(pair).name())) {
                gate.checkPair(diff.afterRow(pair), before.statistic(), before.value(oldRow), pair, unmeasured);
            }
        }
        diff.uncompared().gained().forEach(gate::checkAlone);
        return gate.result();
    }

    private static boolean isPartial(Run run) {
        return run.info().origin().labels().contains(RunInfo.Origin.PARTIAL);
    }

    /** A driver says so of a shader that its chip could never run; the built-in compiler, of one that it cannot read. */
    private static boolean lacksFeature(Run run, Row row) {
        return row.status() == Status.UNSUPPORTED && !run.info().backend().equals("builtin");
    }

    /** A budget with nothing to measure could never fail, and is most likely mistyped. */
    private void requireSubject(boolean isWhole, Run... runs) {
        if (column == null && run.table().count(Status.OK) > 0) {
            throw new InputException(
                    budget.place() + ": '" + run.info().name() + "' has no statistic '" + budget.statistic() + "'"
                            + VendorFigures.whyAbsent(run, budget.statistic()),
                    budget.statistic(),
                    run.table().statisticNames());
        }
        for (Run each : runs) {
            if (!isWhole
                    || IntStream.range(0, each.table().size())
                            .anyMatch(row -> names.matches(each.table().name(row)))) {
                return;
            }
        }
        throw new InputException(budget.place() + ": no shader matches '" + budget.names()
                + "'; a name is app/shader/stage, and * stands for any text");
    }

    private void checkAlone(Row row) {
        if (column == null || !names.matches(row.name())) {
            return;
        }
        watched++;
        Statistic statistic = column.statistic();
        double value = column.value(row.index());
        boolean isPast = Double.isNaN(value) || budget.excess(value) > 0;
        if (isPast && acceptedShaders.find(List.of(row.name()), each -> each.coversFreely(statistic)) == null) {
            String detail = Double.isNaN(value) ? "has no " + statistic.name() : Figures.plain(value);
            breaches.add(new Breach(new Offender(row.name(), detail), budget.excess(value), -1));
        }
    }

    private void checkPair(Row row, Statistic statistic, double old, int pair, UnmeasuredChanges unmeasured) {
        watched++;
        double value = column == null ? Double.NaN : column.value(row.index());
        double excess = budget.excess(value);
        if (Double.isNaN(value)) {
            unmeasured.addMissingFigure(row.name(), statistic);
        } else if (excess > 0 && excess <= budget.excess(old)) {
            pastAlready++;
        } else if (excess > 0
                && acceptedShaders.find(
                                List.of(row.name()),
                                each -> each.covers(statistic) && each.allows(new Change(old, value)))
                        == null) {
            breaches.add(new Breach(
                    new Offender(row.name(), Figures.plain(old) + " -> " + Figures.plain(value)), excess, pair));
        }
    }

    private GateResult result() {
        breaches.sort(Comparator.comparingDouble(breach -> -breach.excess));
        List<Offender> offenders = breaches.stream().map(Breach::offender).toList();
        List<Integer> pairs =
                breaches.stream().map(Breach::pair).filter(pair -> pair >= 0).toList();
        String finding =
                Figures.grouped(breaches.size()) + " of " + Figures.count(watched, "shader") + " past the budget"
                        + (pastAlready == 0
                                ? ""
                                : ", besides " + Figures.grouped(pastAlready) + " past it before and no worse now");
        String statistic = column == null ? "" : column.statistic().name();
        return GateResult.of(budget.text(), statistic, breaches.isEmpty(), finding, offenders, pairs);
    }
}
