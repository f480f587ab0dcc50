package shaderstat.reports.html;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.page.ReportJson;
import shaderstat.stats.Statistic;

/** The affected shaders, as data for the list that the page's script sorts and filters. */
public final class ShaderList {
    private static final int MOST_SHADERS = 20_000;

    private final Diff diff;
    private final List<StatisticDiff> statistics;
    private final BitSet listed = new BitSet();

    private record Heading(String name, Statistic.Direction better) {}

    private record Data(List<Heading> statistics, List<List<Object>> shaders) {}

    /** Where not all fit, each statistic's largest changes each way come first, and then the others by name. */
    ShaderList(Diff diff, List<StatisticDiff> statistics, int mostCells) {
        this.diff = diff;
        this.statistics = statistics;
        int room = Math.min(MOST_SHADERS, mostCells / Math.max(1, statistics.size()));
        if (diff.affected() > room) {
            for (StatisticDiff statistic : statistics) {
                for (int[] pairs : List.of(statistic.helped(), statistic.hurt())) {
                    for (int pair : Ranking.top(pairs, statistic::relativeSize, room / statistics.size() / 2)) {
                        listed.set(pair);
                    }
                }
            }
        }
        room -= listed.cardinality();
        for (int pair = 0; pair < diff.compared() && room > 0; pair++) {
            if (diff.isAffected(pair) && !listed.get(pair)) {
                listed.set(pair);
                room--;
            }
        }
    }

    public int leftOut() {
        return diff.affected() - listed.cardinality();
    }

    /** A shader is its name and then each statistic's two figures, which are null where a run lacks them. */
    public String json() {
        List<List<Object>> shaders = new ArrayList<>();
        for (int pair : listed.stream().toArray()) {
            List<Object> row = new ArrayList<>(List.of(diff.name(pair)));
            for (StatisticDiff statistic : statistics) {
                Change change = statistic.of(pair);
                row.add(ReportJson.number(change.isKnown() ? change.before() : Double.NaN));
                row.add(ReportJson.number(change.isKnown() ? change.after() : Double.NaN));
            }
            shaders.add(row);
        }
        List<Heading> headings = statistics.stream()
                .map(each -> new Heading(each.name(), each.direction()))
                .toList();
        return ReportJson.text(new Data(headings, shaders));
    }
}
