package shaderstat.reports.blame;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.number.Figures;

/**
 * What one edit costs over all the shaders that read it.
 *
 * @param costs none is zero, and the one to lead with is first
 * @param shaders in how many it moved a statistic
 * @param worstShader the one that it changed most
 */
public record BlamedLines(SourceEdit edit, List<Cost> costs, int shaders, int losingOccupancy, String worstShader) {
    /**
     * The edit's part of a statistic's change.
     *
     * @param perShader whether it is the largest change in one shader, as for registers, and not the sum
     */
    public record Cost(String statistic, double delta, boolean perShader, Movement outcome) {
        public String text() {
            if (perShader && delta < 0) {
                return "up to " + Figures.grouped(-delta) + " fewer " + statistic;
            }
            return (perShader ? "up to " : "") + (delta > 0 ? "+" : "") + Figures.grouped(delta) + " " + statistic;
        }
    }

    public boolean isCostly() {
        return losingOccupancy > 0 || costs.stream().anyMatch(cost -> cost.outcome == Movement.WORSE);
    }

    /** Such as {@code +31,200 Instrs in 212 shaders; 14 lose occupancy; +90,000 Latency}. */
    public String summary() {
        List<String> parts = new ArrayList<>(costs.stream().map(Cost::text).toList());
        if (!parts.isEmpty()) {
            parts.set(0, parts.get(0) + " in " + Figures.count(shaders, "shader"));
        }
        if (losingOccupancy > 0) {
            String who = parts.isEmpty() ? Figures.count(losingOccupancy, "shader") : Figures.grouped(losingOccupancy);
            parts.add(Math.min(1, parts.size()), who + (losingOccupancy == 1 ? " loses" : " lose") + " occupancy");
        }
        return String.join("; ", parts);
    }
}
