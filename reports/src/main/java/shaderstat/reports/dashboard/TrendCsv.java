package shaderstat.reports.dashboard;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.reports.diff.Change;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;
import shaderstat.stats.export.SafeCsv;

/** The figures behind a page's charts: a row for each run, and for each statistic its sum and its chained change. */
final class TrendCsv {
    private static final List<String> RUN_COLUMNS = List.of("backend", "gpu", "branch", "run", "time", "commit");
    private static final List<String> COUNT_COLUMNS = List.of("shaders", "failed", "added", "removed");

    private TrendCsv() {}

    static String of(List<Scope> scopes) {
        Map<String, String> names = new LinkedHashMap<>();
        Map<String, Boolean> relative = new LinkedHashMap<>();
        for (Scope scope : scopes) {
            scope.trends().forEach((key, trend) -> {
                names.putIfAbsent(key, trend.name());
                relative.merge(key, trend.isRelative(), Boolean::logicalAnd);
            });
        }
        // The counts are the whole run's, and would mislead beside one app's sums.
        boolean counts = scopes.get(0).app() == null;
        StringWriter text = new StringWriter();
        SafeCsv csv = new SafeCsv(text);
        RUN_COLUMNS.forEach(csv::text);
        if (counts) {
            COUNT_COLUMNS.forEach(csv::text);
        }
        relative.forEach((key, percent) ->
                csv.text(names.get(key) + " sum").text(names.get(key) + (percent ? " chained %" : " chained")));
        csv.endRow();
        for (Scope scope : scopes) {
            List<Night> nights = scope.track().nights();
            for (int night = 0; night < nights.size(); night++) {
                writeRun(csv, nights.get(night), counts);
                writeFigures(csv, scope, night, relative);
                csv.endRow();
            }
        }
        csv.flush();
        return text.toString();
    }

    private static void writeRun(SafeCsv csv, Night night, boolean counts) {
        RunInfo info = night.info();
        csv.text(info.backend()).text(info.gpu()).text(info.origin().branch());
        csv.text(info.name()).text(info.time().toString()).text(info.origin().commit());
        if (counts) {
            NightChange step = night.step();
            csv.number(night.run().shaders()).number(night.failed());
            csv.number(step == null ? 0 : step.counts().added());
            csv.number(step == null ? 0 : step.counts().removed());
        }
    }

    private static void writeFigures(SafeCsv csv, Scope scope, int night, Map<String, Boolean> relative) {
        relative.forEach((key, percent) -> {
            Trend trend = scope.trends().get(key);
            if (trend == null) {
                csv.text("").text("");
            } else {
                Change step = trend.step(Math.max(night, 1));
                csv.number(step == null ? Double.NaN : night == 0 ? step.before() : step.after());
                csv.number(Figures.rounded(percent ? trend.percent(night) : trend.amount(night)));
            }
        });
    }
}
