package shaderstat.reports.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.reports.profile.ShaderProfile.Tally;

/** A profile's sentences and tables, for the terminal and the page alike. */
public record ProfileView(ShaderProfile profile) {
    public static final String NO_LINE = "code that belongs to no line";
    private static final int MOST_VALUES = 24;

    public List<String> sentences() {
        ShaderProfile.Peak peak = profile.peak();
        List<String> sentences = new ArrayList<>();
        profile.units().stream()
                .findFirst()
                .ifPresent(bound -> sentences.add("Bound by " + bound.name() + ", which takes "
                        + share(bound.cost()).text() + " of the cycles."));
        sentences.add("Occupancy: " + profile.occupancy() + ".");
        sentences.add("Register pressure peaks at " + Figures.count(peak.registers(), "live VGPR") + ", "
                + (peak.place().isEmpty() ? "in " + NO_LINE : "at " + String.join(", called from ", peak.place()))
                + ".");
        if (profile.files().isEmpty()) {
            sentences.add("The SPIR-V has no line information; compile it with -g to see the lines.");
        }
        return sentences;
    }

    public List<Table> tables() {
        return Stream.of(live(), units(), functions())
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private Table live() {
        List<ShaderProfile.HeldValue> live = profile.peak().live();
        List<List<Cell>> rows = new ArrayList<>();
        for (ShaderProfile.HeldValue value : live.subList(0, Math.min(live.size(), MOST_VALUES))) {
            rows.add(List.of(
                    value.name().isEmpty() ? Cell.text("(temporary)").toned(Tone.MUTED) : Cell.text(value.name()),
                    Cell.figure(value.registers()),
                    Cell.text(value.madeAt())));
        }
        if (live.size() > rows.size()) {
            int rest = live.stream()
                    .skip(MOST_VALUES)
                    .mapToInt(ShaderProfile.HeldValue::registers)
                    .sum();
            rows.add(
                    List.of(Cell.text("(" + (live.size() - MOST_VALUES) + " more)"), Cell.figure(rest), Cell.text("")));
        }
        return new Table("Live at the peak", List.of("Value", "VGPRs", "Made at"), rows);
    }

    private Table units() {
        List<List<Cell>> rows = profile.units().stream()
                .map(unit -> List.of(
                        Cell.text(unit.name()),
                        Cell.figure((double) unit.cost().instrs()),
                        Cell.figure((double) unit.cost().cycles()),
                        share(unit.cost())))
                .toList();
        return new Table("Cycles by unit", List.of("Unit", "Instrs", "Cycles", "Share"), rows);
    }

    private Table functions() {
        List<List<Cell>> rows = profile.functions().stream()
                .map(function -> List.of(
                        Cell.text(function.name()),
                        Cell.figure((double) function.own().instrs()),
                        Cell.figure((double) function.own().cycles()),
                        Cell.figure((double) function.inclusive().instrs()),
                        Cell.figure((double) function.inclusive().cycles())))
                .toList();
        return new Table(
                "Functions",
                List.of("Function", "Own instrs", "Own cycles", "Inclusive instrs", "Inclusive cycles"),
                rows);
    }

    /** The part of all the cycles, in whole per cent. */
    public long percent(Tally cost) {
        return Math.round(100.0 * cost.cycles() / Math.max(1, profile.total().cycles()));
    }

    private Cell share(Tally cost) {
        return Cell.figure(percent(cost) + "%", (double) percent(cost));
    }

    /** What stands beside a line: its instructions, its cycles and its live registers, each empty where it has none. */
    public static List<String> figures(Tally cost, int registers) {
        return Stream.of(cost.instrs(), cost.cycles(), (long) registers)
                .map(figure -> figure == 0 ? "" : Figures.grouped(figure))
                .toList();
    }

    /** What the functions that a line calls add to it, or nothing. */
    public static String calls(ShaderProfile.ProfiledLine line) {
        return line.inclusive().equals(line.own())
                ? ""
                : "with calls: " + Figures.grouped((double) line.inclusive().instrs()) + " instrs, "
                        + Figures.grouped((double) line.inclusive().cycles()) + " cycles";
    }

    /** Whether lines are left out before this one of a file. */
    public static boolean followsGap(ShaderProfile.ProfiledFile file, int index) {
        return index > 0
                && file.lines().get(index).number()
                        > file.lines().get(index - 1).number() + 1;
    }
}
