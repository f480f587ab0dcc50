package shaderstat.reports.blame;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the built-in model says that each of some edits does to one shader, in each of a few measures. */
public final class EditCosts {
    /** What the model measures of an edit. Any other statistic is split as the nearest of these is. */
    public enum Measure {
        INSTRS,
        CYCLES,
        REGISTERS,
        WAVES
    }

    private final Map<Measure, double[]> costs = new EnumMap<>(Measure.class);
    private final int edits;

    public EditCosts(int edits) {
        this.edits = edits;
    }

    /** By edit. The caller may add to it. */
    public double[] of(Measure measure) {
        return costs.computeIfAbsent(measure, unused -> new double[edits]);
    }

    /** The costs of some of the edits, by their numbers. */
    public EditCosts select(List<Integer> chosen) {
        EditCosts part = new EditCosts(chosen.size());
        for (Measure measure : Measure.values()) {
            Arrays.setAll(part.of(measure), edit -> of(measure)[chosen.get(edit)]);
        }
        return part;
    }

    /**
     * Parts that add up to {@code total}, which another compiler or another permutation may have given. Where the model
     * sees no change in this measure, the instructions decide, and failing those all the edits get the same.
     */
    public double[] split(Measure measure, double total) {
        double[] parts = of(measure).clone();
        double sum = Arrays.stream(parts).sum();
        double size = size(parts);
        // Edits that nearly cancel say nothing of the scale, and would be blown up by it.
        if (sum * total > 0 && (Math.abs(total) <= Math.abs(sum) || 2 * Math.abs(sum) >= size)) {
            Arrays.setAll(parts, edit -> parts[edit] * total / sum);
        } else if (total == 0) {
            Arrays.setAll(parts, edit -> sum == 0 ? parts[edit] : 0);
        } else {
            double[] weights = size > 0 ? of(measure) : of(Measure.INSTRS);
            double weight = size(weights);
            Arrays.setAll(
                    parts,
                    edit -> parts[edit]
                            + (total - sum) * (weight > 0 ? Math.abs(weights[edit]) / weight : 1.0 / edits));
        }
        return parts;
    }

    /** The sum of the parts, whatever their signs. */
    private static double size(double[] parts) {
        return Arrays.stream(parts).map(Math::abs).sum();
    }
}
