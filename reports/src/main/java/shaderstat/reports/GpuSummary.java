package shaderstat.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Concern;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.Chips;
import shaderstat.stats.chip.VendorFigures;

/** The small table that opens a report on several GPUs: a row for each, in terms that every vendor has. */
public final class GpuSummary {
    private static final Set<String> MESA_BACKENDS = Set.of("vulkan", "opengl");
    private static final Cell NONE = Cell.text("-");

    private GpuSummary() {}

    public static Table table(List<Comparison> comparisons) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            Diff diff = comparison.diff();
            StatisticDiff work = Concern.WORK.in(diff);
            rows.add(List.of(
                    Cell.text(name(comparison)),
                    cell(work, totals -> totals.all().percentText()),
                    cell(diff.find(VendorFigures.OCCUPANCY.name()), GpuSummary::means),
                    cell(diff.find(VendorFigures.REGISTERS.name()), totals -> totals.all()
                            .percentText()),
                    cell(
                            diff.find(VendorFigures.SPILLS.name()),
                            totals -> Figures.grouped(totals.all().before()) + " -> "
                                    + Figures.grouped(totals.all().after())),
                    Cell.text(verdict(comparison))
                            .toned(comparison.verdict().passed() ? Tone.PLAIN : Tone.of(Movement.WORSE))));
        }
        return new Table("", List.of("GPU", "Work", "Occupancy", "Registers", "Spills", "Verdict"), rows);
    }

    /** Whose compilers the figures are from, if that is Mesa's; otherwise empty. */
    public static String note(List<Comparison> comparisons) {
        List<String> builds = comparisons.stream()
                .flatMap(each -> Stream.of(
                        each.diff().before().info(), each.diff().after().info()))
                .filter(run -> MESA_BACKENDS.contains(run.backend()))
                .map(run -> run.compiler().build())
                .filter(build -> build.contains("Mesa "))
                .map(build -> build.substring(build.lastIndexOf("Mesa ")).strip())
                .distinct()
                .toList();
        return builds.isEmpty()
                ? ""
                : "The drivers' figures are from Mesa's compilers (" + String.join(", ", builds)
                        + "), not from the vendors' own.";
    }

    /** What follows a headline's colon is in the other columns, or in the GPU's own part of the report. */
    private static String verdict(Comparison comparison) {
        return comparison.headline().split(":", 2)[0];
    }

    private static String name(Comparison comparison) {
        RunInfo run = comparison.diff().after().info();
        if (Estimates.in(run)) {
            return comparison.gpu() + " (estimates)";
        }
        return comparison.gpu()
                + Chips.of(run.compiler()).map(chip -> " (" + chip.card() + ")").orElse("");
    }

    /** A total can hide the one shader that got worse, so those are counted. */
    private static Cell cell(@Nullable StatisticDiff statistic, Function<Totals, String> text) {
        if (statistic == null) {
            return NONE;
        }
        Totals totals = statistic.total();
        if (!totals.anyChanged()) {
            return Cell.figure("same", 0);
        }
        String change = totals.all().moved() ? text.apply(totals) : "cancels";
        String worse = totals.hurt() > 0 ? " (" + Figures.grouped(totals.hurt()) + " worse)" : "";
        return Cell.figure(change + worse, totals.all().percent()).toned(Tone.of(statistic.outcome()));
    }

    private static String means(Totals totals) {
        return Figures.twoDecimals(totals.all().before() / totals.counted()) + "% -> "
                + Figures.twoDecimals(totals.all().after() / totals.counted()) + "%";
    }
}
