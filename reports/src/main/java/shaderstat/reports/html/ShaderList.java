package shaderstat.reports.html;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Pages;

/** The affected shaders, as data for the list that the page's script sorts and filters. */
public final class ShaderList {
    private static final int MOST_SHADERS = 20_000;

    private final Diff diff;
    private final List<StatisticDiff> statistics;
    private final BitSet listed = new BitSet();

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
        return Pages.json(json -> {
            json.writeStartObject();
            json.writeArrayFieldStart("statistics");
            for (StatisticDiff statistic : statistics) {
                json.writeStartObject();
                json.writeStringField("name", statistic.name());
                json.writeStringField("better", statistic.direction().name());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("shaders");
            for (int pair = listed.nextSetBit(0); pair >= 0; pair = listed.nextSetBit(pair + 1)) {
                json.writeStartArray();
                json.writeString(diff.name(pair));
                for (StatisticDiff statistic : statistics) {
                    writeFigures(json, statistic.of(pair));
                }
                json.writeEndArray();
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    private static void writeFigures(JsonGenerator json, Change change) throws IOException {
        json.writeNumber(change.isKnown() ? Figures.plain(change.before()) : "null");
        json.writeNumber(change.isKnown() ? Figures.plain(change.after()) : "null");
    }
}
