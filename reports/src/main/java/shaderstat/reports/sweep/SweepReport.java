package shaderstat.reports.sweep;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import shaderstat.reports.Estimates;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.PlotPage;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.reports.render.Text;
import shaderstat.stats.Statistic;
import shaderstat.stats.export.SafeCsv;

/** The forms in which sweeps of one grid, one for each GPU, are written. */
public enum SweepReport {
    TEXT,
    CSV,
    HTML;

    public void write(List<Sweep> sweeps, Writer out) throws IOException {
        switch (this) {
            case TEXT -> out.write(sweeps.stream().map(SweepReport::text).collect(Collectors.joining("\n")));
            case CSV -> csv(sweeps, out);
            case HTML -> out.write(page(sweeps).html());
        }
    }

    private static String text(Sweep sweep) {
        Table table = table(sweep);
        return table.caption() + (sweep.estimated() ? " (the model's estimates)" : "") + "\n\n" + Text.aligned(table);
    }

    private static void csv(List<Sweep> sweeps, Writer out) {
        SafeCsv csv = new SafeCsv(out).text("gpu");
        sweeps.get(0).options().forEach(csv::text);
        sweeps.get(0).statistics().forEach(statistic -> csv.text(statistic.name()));
        csv.text("shaders").text("failing").text("pareto").text("estimated").endRow();
        for (Sweep sweep : sweeps) {
            for (Sweep.Point point : sweep.points()) {
                csv.text(sweep.gpu());
                point.values().forEach(csv::text);
                point.totals().forEach(csv::number);
                csv.number(sweep.shaders())
                        .number(point.failing())
                        .number(point.pareto() ? 1 : 0)
                        .number(sweep.estimated() ? 1 : 0)
                        .endRow();
            }
        }
        csv.flush();
    }

    private static Table table(Sweep sweep) {
        boolean anyFailing = sweep.points().stream().anyMatch(point -> point.failing() > 0);
        List<String> columns = new ArrayList<>(sweep.options());
        sweep.statistics().forEach(statistic -> columns.addAll(List.of(statistic.name(), "Change")));
        columns.addAll(anyFailing ? List.of("Failing", "Pareto") : List.of("Pareto"));
        List<List<Cell>> rows = new ArrayList<>();
        for (Sweep.Point point : sweep.points()) {
            List<Cell> row = new ArrayList<>(
                    point.values().stream().map(SweepReport::valueCell).toList());
            for (int i = 0; i < point.totals().size(); i++) {
                double total = point.totals().get(i);
                double percent = percent(sweep, point, i);
                row.add(Cell.figure(total));
                row.add(Cell.figure(point.equals(sweep.base()) ? "base" : Figures.signedPercent(percent), percent));
            }
            if (anyFailing) {
                row.add(Cell.figure(point.failing()));
            }
            row.add(Cell.text(point.pareto() ? "*" : ""));
            rows.add(row);
        }
        return new Table(sweep.gpu() + ": totals over " + Figures.count(sweep.shaders(), "shader"), columns, rows);
    }

    private static Cell valueCell(String value) {
        if (value.isEmpty()) {
            return Cell.text("(unset)");
        }
        return value.matches("-?\\d+") ? Cell.figure(value, Double.parseDouble(value)) : Cell.text(value);
    }

    private static PlotPage page(List<Sweep> sweeps) {
        List<Chart> charts = new ArrayList<>();
        for (Sweep sweep : sweeps) {
            for (int y = 1; y < sweep.statistics().size(); y++) {
                charts.add(tradeOff(sweep, y));
            }
        }
        List<String> notes = new ArrayList<>(List.of("A point is on the Pareto front if no other is as good in every"
                + " chosen statistic and better in one. Changes are from the row marked base."));
        if (sweeps.stream().anyMatch(Sweep::estimated)) {
            notes.add(Estimates.NOTE);
        }
        return new PlotPage(
                "Sweep of " + String.join(", ", sweeps.get(0).options()),
                notes,
                charts,
                sweeps.stream().map(SweepReport::table).toList());
    }

    private static Chart tradeOff(Sweep sweep, int y) {
        Map<Boolean, List<Chart.Point>> byFront = sweep.points().stream()
                .sorted(Comparator.comparingDouble(point -> point.totals().get(0)))
                .collect(Collectors.partitioningBy(
                        Sweep.Point::pareto,
                        Collectors.mapping(point -> plotted(sweep, point, y), Collectors.toList())));
        List<Chart.Series> series = new ArrayList<>();
        // With more than two statistics the front is a surface, and a line through its shadow would mislead.
        Chart.Shape shape = sweep.statistics().size() == 2 ? Chart.Shape.LINE : Chart.Shape.POINTS;
        series.add(new Chart.Series("Pareto front", shape, Tone.BETTER, byFront.getOrDefault(true, List.of())));
        series.add(
                new Chart.Series("Dominated", Chart.Shape.POINTS, Tone.MUTED, byFront.getOrDefault(false, List.of())));
        Statistic across = sweep.statistics().get(0);
        Statistic up = sweep.statistics().get(y);
        return new Chart(up.name() + " against " + across.name(), sweep.gpu(), axis(sweep, 0), axis(sweep, y), series);
    }

    private static Chart.Point plotted(Sweep sweep, Sweep.Point point, int y) {
        List<String> settings = new ArrayList<>();
        for (String option : sweep.options()) {
            settings.add(option + "=" + point.values().get(settings.size()));
        }
        return new Chart.Point(position(sweep, point, 0), position(sweep, point, y), String.join(" ", settings));
    }

    private static Chart.Axis axis(Sweep sweep, int statistic) {
        String unit = startsAtZero(sweep, statistic) ? ", total" : ", change in %";
        return new Chart.Axis(sweep.statistics().get(statistic).name() + unit, Chart.Scale.LINEAR);
    }

    private static double position(Sweep sweep, Sweep.Point point, int statistic) {
        return startsAtZero(sweep, statistic) ? point.totals().get(statistic) : percent(sweep, point, statistic);
    }

    /** A rise from zero has no percentage. */
    private static boolean startsAtZero(Sweep sweep, int statistic) {
        return sweep.base().totals().get(statistic) == 0;
    }

    private static double percent(Sweep sweep, Sweep.Point point, int statistic) {
        return Figures.percentChange(
                sweep.base().totals().get(statistic), point.totals().get(statistic));
    }
}
