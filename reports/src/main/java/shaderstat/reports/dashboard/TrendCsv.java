package shaderstat.reports.dashboard;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.trend.ShaderGroup;
import shaderstat.reports.trend.Trend;
import shaderstat.stats.RunInfo;
import shaderstat.stats.export.SafeCsv;

/** The figures behind a page's charts: a row for each run, and for each statistic the run's sum and its chained change. */
final class TrendCsv {
    private static final List<String> RUN_COLUMNS =
            List.of("backend", "gpu", "branch", "run", "time", "commit", "shaders", "failed", "added", "removed");

    private TrendCsv() {}

    static String of(List<PageScope> scopes) {
        Map<String, String> names = new LinkedHashMap<>();
        Map<String, Boolean> relative = new LinkedHashMap<>();
        for (PageScope scope : scopes) {
            for (Trend trend : scope.group().trends()) {
                names.putIfAbsent(trend.statistic().key(), trend.statistic().name());
                relative.merge(trend.statistic().key(), trend.isRelative(), Boolean::logicalAnd);
            }
        }
        StringWriter text = new StringWriter();
        SafeCsv csv = new SafeCsv(text);
        RUN_COLUMNS.forEach(csv::text);
        relative.forEach((key, percent) ->
                csv.text(names.get(key) + " sum").text(names.get(key) + (percent ? " chained %" : " chained")));
        csv.endRow();
        for (PageScope scope : scopes) {
            for (int night = 0; night <= scope.newest(); night++) {
                writeRun(csv, scope.track().nights().get(night), scope.group().counts(night));
                for (Map.Entry<String, Boolean> statistic : relative.entrySet()) {
                    writeFigures(csv, scope.group().trend(statistic.getKey()), night, statistic.getValue());
                }
                csv.endRow();
            }
        }
        csv.flush();
        return text.toString();
    }

    private static void writeRun(SafeCsv csv, Night night, ShaderGroup.Counts counts) {
        RunInfo info = night.info();
        csv.text(info.backend()).text(info.gpu()).text(info.origin().branch());
        csv.text(night.name()).text(info.time().toString()).text(info.origin().commit());
        csv.number(counts.shaders).number(counts.failing).number(counts.added).number(counts.removed);
    }

    private static void writeFigures(SafeCsv csv, @Nullable Trend trend, int night, boolean percent) {
        csv.number(trend == null ? Double.NaN : trend.sum(night));
        csv.number(trend == null ? Double.NaN : trend.chained(night, percent));
    }
}
