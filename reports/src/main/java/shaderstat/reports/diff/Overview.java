package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import shaderstat.reports.number.Figures;

/** What a change did to work, occupancy and code size, and to spills if they moved. */
public record Overview(List<Part> parts) {
    public static final List<Concern> CONCERNS =
            List.of(Concern.WORK, Concern.OCCUPANCY, Concern.CODE_SIZE, Concern.SPILLS);

    private static final int OTHERS_NAMED = 3;

    /**
     * One concern.
     *
     * @param figure such as {@code +27.00%}, or {@code lower in 14 shaders}
     */
    public record Part(String label, String statistic, String figure, Movement outcome) {}

    /** Where the runs have none of the usual statistics, or only others moved, it names the first that did. */
    public static Overview of(Diff diff) {
        List<Part> parts = new ArrayList<>();
        for (Concern concern : CONCERNS) {
            StatisticDiff statistic = concern.in(diff);
            if (statistic != null
                    && parts.stream().noneMatch(part -> part.statistic.equals(statistic.name()))
                    && (concern != Concern.SPILLS || statistic.total().anyChanged())) {
                parts.add(concern == Concern.OCCUPANCY ? occupancy(statistic) : total(concern.label(), statistic));
            }
        }
        if (parts.stream().allMatch(part -> part.outcome == Movement.SAME)) {
            diff.changedStatistics().stream()
                    .filter(statistic -> parts.stream().noneMatch(part -> part.statistic.equals(statistic.name())))
                    .limit(OTHERS_NAMED)
                    .toList()
                    .forEach(statistic -> parts.add(total(statistic.name(), statistic)));
        }
        return new Overview(parts);
    }

    private static Part total(String label, StatisticDiff statistic) {
        Change sums = statistic.total().all();
        String figure =
                sums.moved() ? sums.percentText() : statistic.total().anyChanged() ? "the same in total" : "unchanged";
        return new Part(label, statistic.name(), figure, statistic.outcome());
    }

    /** A sum of waves says little, and one shader's gain does not make up for another's loss. */
    private static Part occupancy(StatisticDiff statistic) {
        int lower = statistic.total().hurt();
        int higher = statistic.total().helped();
        String figure = lower > 0
                ? "lower in " + Figures.count(lower, "shader")
                        + (higher > 0 ? " and higher in " + Figures.grouped(higher) : "")
                : higher > 0 ? "higher in " + Figures.count(higher, "shader") : "unchanged";
        Movement outcome = lower > 0 ? Movement.WORSE : higher > 0 ? Movement.BETTER : Movement.SAME;
        return new Part(Concern.OCCUPANCY.label(), statistic.name(), figure, outcome);
    }

    /** Such as {@code Mixed: work (Latency) +27.00%, occupancy unchanged, code size -3.10%}. */
    public String sentence() {
        boolean worse = parts.stream().anyMatch(part -> part.outcome == Movement.WORSE);
        boolean better = parts.stream().anyMatch(part -> part.outcome == Movement.BETTER);
        StringJoiner words = new StringJoiner(
                ", ", worse ? (better ? "Mixed: " : "Worse: ") : better ? "Better: " : "Changed: ", "");
        for (Part part : parts) {
            boolean isWork = part.label.equals(Concern.WORK.label());
            words.add(part.label + (isWork ? " (" + part.statistic + ") " : " ") + part.figure);
        }
        return words.toString();
    }
}
