package shaderstat.reports.blame;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.blame.EditCosts.Measure;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Concern;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.stats.Statistic;

/** Shares each affected shader's recorded change between the edits that it reads, and adds the shares up by edit. */
public final class BlameTally {
    /** A statistic that is shared out, and the model's measure that says how. */
    private record Shared(
            StatisticDiff statistic,
            Measure measure,
            @Nullable Concern concern) {}

    private final class Sums {
        final double[] totals = new double[shared.size()];
        double registers;
        int shaders;
        int losingOccupancy;
        double harm;
        double largest = -1;
        String worstShader = "";
    }

    private final Diff diff;
    private final List<Shared> shared;
    private final @Nullable StatisticDiff gated;
    private final IdentityHashMap<SourceEdit, Sums> byEdit = new IdentityHashMap<>();

    /** Edits are ranked by {@code gated}, the statistic of a failed gate, and then by their harm to all the others. */
    public BlameTally(Diff diff, @Nullable StatisticDiff gated) {
        this.diff = diff;
        this.gated = gated;
        this.shared = toShare(diff, gated);
    }

    private static List<Shared> toShare(Diff diff, @Nullable StatisticDiff gated) {
        Map<StatisticDiff, Shared> found = new LinkedHashMap<>();
        BiConsumer<Concern, Measure> add = (concern, measure) -> Optional.ofNullable(concern.in(diff))
                .ifPresent(statistic -> found.putIfAbsent(statistic, new Shared(statistic, measure, concern)));
        add.accept(Concern.INSTRUCTIONS, Measure.INSTRS);
        add.accept(Concern.WORK, Measure.CYCLES);
        add.accept(Concern.REGISTERS, Measure.REGISTERS);
        add.accept(Concern.SPILLS, Measure.REGISTERS);
        add.accept(Concern.OCCUPANCY, Measure.WAVES);
        if (gated != null) {
            Measure measure = gated.direction() == Statistic.Direction.HIGHER ? Measure.WAVES : Measure.INSTRS;
            found.putIfAbsent(gated, new Shared(gated, measure, null));
        }
        return found.values().stream()
                .filter(each -> each.statistic.total().anyChanged())
                .toList();
    }

    /** Shaders that read the same edit must pass the same object. */
    public void add(int pair, List<SourceEdit> edits, EditCosts costs) {
        double[] harm = new double[edits.size()];
        boolean[] moved = new boolean[edits.size()];
        for (int column = 0; column < shared.size(); column++) {
            StatisticDiff statistic = shared.get(column).statistic;
            Change change = statistic.of(pair);
            if (!change.isKnown()) {
                continue;
            }
            double[] parts = costs.split(shared.get(column).measure, change.delta());
            for (int edit = 0; edit < parts.length; edit++) {
                Sums sums = sumsOf(edits.get(edit));
                sums.totals[column] += parts[edit];
                if (Math.abs(parts[edit]) > Math.abs(sums.registers)
                        && shared.get(column).concern == Concern.REGISTERS) {
                    sums.registers = parts[edit];
                }
                moved[edit] |= parts[edit] != 0;
                // Measured against the larger side, so that a rise from nothing counts for 1 and no more.
                double size = Math.max(Math.abs(change.before()), Math.abs(change.after()));
                harm[edit] += size == 0 ? 0 : worseBy(statistic, parts[edit]) / size;
            }
            if (change.after() < change.before() && shared.get(column).concern == Concern.OCCUPANCY) {
                int[] all = IntStream.range(0, parts.length).toArray();
                sumsOf(edits.get(Ranking.top(all, edit -> -parts[edit], 1)[0])).losingOccupancy++;
            }
        }
        for (int edit = 0; edit < harm.length; edit++) {
            Sums sums = sumsOf(edits.get(edit));
            sums.shaders += moved[edit] ? 1 : 0;
            sums.harm += harm[edit];
            if (Math.abs(harm[edit]) > sums.largest) {
                sums.largest = Math.abs(harm[edit]);
                sums.worstShader = diff.name(pair);
            }
        }
    }

    private Sums sumsOf(SourceEdit edit) {
        return byEdit.computeIfAbsent(edit, unused -> new Sums());
    }

    private static double worseBy(StatisticDiff statistic, double delta) {
        return statistic.direction() == Statistic.Direction.HIGHER ? -delta : delta;
    }

    /** Edits that moved nothing are left out. */
    public List<BlamedLines> ranked() {
        int lead = IntStream.range(0, shared.size())
                .filter(column -> shared.get(column).statistic.equals(gated))
                .findFirst()
                .orElse(-1);
        Comparator<SourceEdit> order = Comparator.<SourceEdit>comparingLong(edit ->
                        lead < 0 ? 0 : -Math.round(worseBy(shared.get(lead).statistic, sumsOf(edit).totals[lead])))
                .thenComparingDouble(edit -> -sumsOf(edit).harm)
                .thenComparing(SourceEdit::place);
        return byEdit.keySet().stream()
                .sorted(order)
                .map(this::blamed)
                .filter(lines -> !lines.costs().isEmpty() || lines.losingOccupancy() > 0)
                .toList();
    }

    private BlamedLines blamed(SourceEdit edit) {
        Sums sums = sumsOf(edit);
        List<BlamedLines.Cost> costs = new ArrayList<>();
        for (int column = 0; column < shared.size(); column++) {
            StatisticDiff statistic = shared.get(column).statistic;
            boolean registers = shared.get(column).concern == Concern.REGISTERS;
            double delta = Math.rint(registers ? sums.registers : sums.totals[column]);
            if (delta != 0 && shared.get(column).measure != Measure.WAVES) {
                costs.add(new BlamedLines.Cost(
                        statistic.name(),
                        delta,
                        registers && sums.shaders > 1,
                        new Change(0, delta).outcome(statistic.direction())));
            }
        }
        // The sort is stable, so instructions lead unless they fell while something else rose.
        costs.sort(Comparator.comparing(cost -> sums.harm > 0 && cost.outcome() != Movement.WORSE));
        return new BlamedLines(edit, costs, sums.shaders, sums.losingOccupancy, sums.worstShader);
    }
}
