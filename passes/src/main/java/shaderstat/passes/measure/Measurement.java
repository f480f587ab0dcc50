package shaderstat.passes.measure;

import java.util.Map;
import shaderstat.passes.measure.registers.Occupancy;

/** The statistics of one shader on one GPU model. */
public record Measurement(Map<Figure, Long> figures, Occupancy occupancy) {
    public long get(Figure figure) {
        return figures.getOrDefault(figure, 0L);
    }

    /** One for each {@link Figure}, in that order. */
    public long[] values() {
        Figure[] all = Figure.values();
        long[] values = new long[all.length];
        for (int i = 0; i < all.length; i++) {
            values[i] = get(all[i]);
        }
        return values;
    }
}
