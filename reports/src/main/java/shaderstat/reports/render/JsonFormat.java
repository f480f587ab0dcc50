package shaderstat.reports.render;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;

/** The shape that docs/merge-requests.md describes. */
final class JsonFormat {
    /** Rises when a field is removed or changes its meaning, and not when one is added. */
    private static final int VERSION = 1;

    private final JsonGenerator json;

    private JsonFormat(JsonGenerator json) {
        this.json = json;
    }

    static void write(List<Comparison> comparisons, Layout layout, Writer out) throws IOException {
        Separators separators =
                Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
        JsonGenerator json = new JsonFactory()
                .createGenerator(out)
                .setPrettyPrinter(
                        new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n")));
        new JsonFormat(json).document(comparisons, layout.lists().containsKey(Layout.Listing.AFFECTED_SHADERS));
        json.writeRaw('\n');
        json.flush();
    }

    private void document(List<Comparison> comparisons, boolean withShaders) throws IOException {
        boolean passed = true;
        int compared = 0;
        int affected = 0;
        Map<String, Totals> totals = new LinkedHashMap<>();
        for (Comparison comparison : comparisons) {
            passed &= comparison.verdict().passed();
            compared += comparison.diff().compared();
            affected += comparison.diff().affected();
            for (StatisticDiff statistic : comparison.diff().statistics()) {
                Totals sum = totals.getOrDefault(statistic.name(), new Totals(statistic.direction()));
                sum.add(statistic.total());
                totals.put(statistic.name(), sum);
            }
        }
        json.writeStartObject();
        json.writeNumberField("version", VERSION);
        json.writeBooleanField("passed", passed);
        counts(compared, affected);
        json.writeObjectFieldStart("totals");
        for (Map.Entry<String, Totals> total : totals.entrySet()) {
            json.writeObjectFieldStart(total.getKey());
            totals(total.getValue());
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeArrayFieldStart("gpus");
        for (Comparison comparison : comparisons) {
            gpu(comparison, withShaders);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void gpu(Comparison comparison, boolean withShaders) throws IOException {
        Diff diff = comparison.diff();
        json.writeStartObject();
        json.writeStringField("gpu", comparison.gpu());
        run("before", diff.before().info());
        run("after", diff.after().info());
        json.writeBooleanField("passed", comparison.verdict().passed());
        counts(diff.compared(), diff.affected());
        json.writeFieldName("notices");
        String[] notices = diff.notices().toArray(new String[0]);
        json.writeArray(notices, 0, notices.length);
        verdict(comparison.verdict());
        uncompared(diff.uncompared());
        json.writeObjectFieldStart("totals");
        for (StatisticDiff statistic : diff.statistics()) {
            statistic(statistic);
        }
        json.writeEndObject();
        apps(diff);
        if (withShaders) {
            shaders(diff);
        }
        json.writeEndObject();
    }

    private void run(String side, RunInfo run) throws IOException {
        json.writeObjectFieldStart(side);
        json.writeStringField("name", run.name());
        json.writeStringField("backend", run.backend());
        json.writeStringField("gpu", run.gpu());
        json.writeStringField("revision", run.compiler().revision());
        json.writeStringField("build", run.compiler().build());
        json.writeStringField("commit", run.origin().commit());
        json.writeEndObject();
    }

    private void verdict(Verdict verdict) throws IOException {
        json.writeArrayFieldStart("gates");
        for (GateResult gate : verdict.gates()) {
            json.writeStartObject();
            json.writeStringField("rule", gate.rule());
            json.writeBooleanField("passed", gate.passed());
            json.writeStringField("finding", gate.finding());
            json.writeNumberField("shaderCount", gate.offenderCount());
            json.writeArrayFieldStart("shaders");
            for (GateResult.Offender offender : gate.offenders()) {
                json.writeStartObject();
                json.writeStringField("name", offender.shader());
                json.writeStringField("detail", offender.detail());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("accepted");
        for (Verdict.Accepted accepted : verdict.accepted()) {
            json.writeStartObject();
            json.writeStringField("shaders", accepted.shaders());
            json.writeStringField("reason", accepted.reason());
            json.writeNumberField("count", accepted.count());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void uncompared(Uncompared uncompared) throws IOException {
        names("onlyBefore", uncompared.onlyBefore());
        names("onlyAfter", uncompared.onlyAfter());
        failures("newlyFailing", uncompared.newlyFailing());
        failures("newlyCompiling", uncompared.fixed());
        json.writeNumberField("failingInBoth", uncompared.failingInBoth());
    }

    private void names(String field, List<Row> rows) throws IOException {
        json.writeArrayFieldStart(field);
        for (Row row : rows) {
            json.writeString(row.name());
        }
        json.writeEndArray();
    }

    private void failures(String field, List<Uncompared.Failure> failures) throws IOException {
        json.writeArrayFieldStart(field);
        for (Uncompared.Failure failure : failures) {
            json.writeStartObject();
            json.writeStringField("name", failure.compiled().name());
            json.writeStringField("status", failure.failed().status().label());
            json.writeStringField("reason", failure.failed().note());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void statistic(StatisticDiff statistic) throws IOException {
        json.writeObjectFieldStart(statistic.name());
        json.writeStringField("better", statistic.direction().name().toLowerCase(Locale.ROOT));
        totals(statistic.total());
        number("geometricMeanPercent", statistic.geometricMeanPercent());
        json.writeObjectFieldStart("affected");
        change(statistic.total().affected());
        json.writeEndObject();
        json.writeEndObject();
    }

    private void apps(Diff diff) throws IOException {
        json.writeObjectFieldStart("apps");
        for (App app : diff.apps()) {
            json.writeObjectFieldStart(app.name());
            counts(app.compared(), app.affected());
            json.writeObjectFieldStart("totals");
            for (StatisticDiff statistic : diff.statistics()) {
                if (statistic.in(app).anyChanged()) {
                    json.writeObjectFieldStart(statistic.name());
                    totals(statistic.in(app));
                    json.writeEndObject();
                }
            }
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void shaders(Diff diff) throws IOException {
        List<StatisticDiff> changed = diff.changedStatistics();
        json.writeObjectFieldStart("shaders");
        for (int pair : diff.affectedPairs()) {
            json.writeObjectFieldStart(diff.name(pair));
            for (StatisticDiff statistic : changed) {
                if (statistic.changed(pair)) {
                    json.writeArrayFieldStart(statistic.name());
                    json.writeNumber(Figures.plain(statistic.of(pair).before()));
                    json.writeNumber(Figures.plain(statistic.of(pair).after()));
                    json.writeEndArray();
                }
            }
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void counts(int compared, int affected) throws IOException {
        json.writeNumberField("compared", compared);
        json.writeNumberField("affected", affected);
    }

    private void totals(Totals totals) throws IOException {
        change(totals.all());
        json.writeNumberField("helped", totals.helped());
        json.writeNumberField("hurt", totals.hurt());
    }

    private void change(Change change) throws IOException {
        number("before", change.before());
        number("after", change.after());
        number("percent", change.percent());
    }

    /** JSON has no infinity. */
    private void number(String field, double value) throws IOException {
        json.writeFieldName(field);
        if (Double.isFinite(value)) {
            json.writeNumber(Figures.plain(value));
        } else {
            json.writeNull();
        }
    }
}
