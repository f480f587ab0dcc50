package shaderstat.reports.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;

/**
 * A model's run set against a driver's, statistic by statistic.
 *
 * @param groups all shaders, and then, if some apps are held out, those apps and the others
 * @param unmatched the driver's shaders in scope that the model's run lacks or could not compile
 */
public record Calibration(Side model, Side driver, CalibrationScope scope, List<Group> groups, int unmatched) {
    /**
     * Some of the shaders, and the statistics that both sides have for them.
     *
     * @param edits empty unless changes are compared. It counts the edits of small shaders too
     */
    public record Group(String title, int shaders, List<Agreement> agreements, List<EditAgreement> edits) {}

    public static Calibration of(Side model, Side driver, CalibrationScope scope) {
        RunTable reference = driver.run().table();
        List<Integer> ofAnySize = rowsInScope(driver.run(), scope);
        Column instrs = reference.column(scope.instrs());
        List<Integer> inScope = ofAnySize.stream()
                .filter(row -> instrs == null || !instrs.has(row) || instrs.value(row) >= scope.minInstrs())
                .toList();
        RunTable estimates = model.run().table();
        int[] partners = reference.rowsIn(estimates);
        List<Integer> rows = inScope.stream()
                .filter(row -> partners[row] != RunTable.UNMATCHED && estimates.status(partners[row]) == Status.OK)
                .toList();
        if (rows.isEmpty()) {
            throw new InputException(names(model, driver) + " have no shader in common"
                    + (inScope.size() < reference.count(Status.OK)
                            ? " that --min-instrs and --stage let through"
                            : ""));
        }
        List<Figures> figures = new ArrayList<>();
        for (Statistic statistic : statistics(model, driver, scope)) {
            figures.add(
                    new Figures(statistic, model.figures(statistic, reference), driver.figures(statistic, reference)));
        }
        Grouping grouping = new Grouping(model, driver, figures, rows, ofAnySize);
        List<Group> groups = new ArrayList<>(List.of(grouping.group("All apps", row -> true)));
        if (groups.get(0).agreements().isEmpty()) {
            throw new InputException(names(model, driver) + " have no statistic in common"
                    + (driver.before() == null ? "" : " that changes on the driver's side"));
        }
        if (!scope.heldOut().isEmpty()) {
            Predicate<Integer> heldOut = row -> scope.heldOut().contains(reference.app(row));
            groups.add(grouping.group("Held-out apps", heldOut));
            groups.add(grouping.group("Other apps", heldOut.negate()));
        }
        return new Calibration(model, driver, scope, groups, inScope.size() - rows.size());
    }

    /** Whether it compares the changes between two runs on each side. */
    boolean isOfChanges() {
        return driver.before() != null;
    }

    private static String names(Side model, Side driver) {
        return "'" + model.run().info().name() + "' and '" + driver.run().info().name() + "'";
    }

    private static List<Integer> rowsInScope(Run driver, CalibrationScope scope) {
        RunTable table = driver.table();
        List<String> stages = scope.stages().stream()
                .map(stage -> stage.toLowerCase(Locale.ROOT))
                .toList();
        TreeSet<String> present =
                IntStream.range(0, table.size()).mapToObj(table::stage).collect(Collectors.toCollection(TreeSet::new));
        requireKnown(driver, "stage", stages, List.copyOf(present));
        requireKnown(driver, "app", scope.heldOut(), table.apps());

        return IntStream.range(0, table.size())
                .filter(row -> table.status(row) == Status.OK)
                .filter(row -> stages.isEmpty() || stages.contains(table.stage(row)))
                .boxed()
                .toList();
    }

    private static void requireKnown(Run run, String what, List<String> typed, List<String> known) {
        for (String name : typed) {
            if (!known.contains(name)) {
                throw new InputException("'" + run.info().name() + "' has no " + what + " '" + name + "'", name, known);
            }
        }
    }

    private static List<Statistic> statistics(Side model, Side driver, CalibrationScope scope) {
        List<Statistic> shared = model.run().table().columns().stream()
                .map(Column::statistic)
                .filter(statistic -> !statistic.isHash() && driver.run().table().column(statistic) != null)
                .toList();
        for (Statistic asked : scope.statistics()) {
            if (shared.stream().noneMatch(statistic -> statistic.key().equals(asked.key()))) {
                throw new InputException(
                        names(model, driver) + " do not share a statistic '" + asked.name() + "'",
                        asked.name(),
                        shared.stream().map(Statistic::name).toList());
            }
        }
        return scope.statistics().isEmpty() ? shared : scope.statistics();
    }

    /** What groups are made of: the rows whose errors count, and all those whose edits do. */
    private record Grouping(Side model, Side driver, List<Figures> statistics, List<Integer> large, List<Integer> all) {
        Group group(String title, Predicate<Integer> belongs) {
            List<Integer> rows = large.stream().filter(belongs).toList();
            List<Agreement> agreements = new ArrayList<>();
            List<EditAgreement> edits = new ArrayList<>();
            for (Figures figures : statistics) {
                if (driver.before() != null) {
                    edits.add(EditAgreement.of(
                            figures.statistic,
                            model,
                            driver,
                            all.stream().filter(belongs).toList(),
                            rows));
                }
                List<Sample> samples = new ArrayList<>();
                for (int row : rows) {
                    boolean unchanged = driver.before() != null && figures.driver[row] == 0;
                    if (!unchanged && Double.isFinite(figures.model[row] - figures.driver[row])) {
                        samples.add(
                                new Sample(driver.run().table().name(row), figures.model[row], figures.driver[row]));
                    }
                }
                if (!samples.isEmpty()) {
                    agreements.add(new Agreement(figures.statistic, samples));
                }
            }
            edits.removeIf(edit -> edit.changes() + edit.alarms() == 0);
            return new Group(title, rows.size(), agreements, edits);
        }
    }

    /** One statistic on both sides, by the driver's rows. */
    private static final class Figures {
        final Statistic statistic;
        final double[] model;
        final double[] driver;

        Figures(Statistic statistic, double[] model, double[] driver) {
            this.statistic = statistic;
            this.model = model;
            this.driver = driver;
        }
    }
}
