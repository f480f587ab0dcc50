package shaderstat.reports.render;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.blame.BlamedLines;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Counterparts;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Totals;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.page.ReportJson;
import shaderstat.stats.AbsolutePaths;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Statistic;
import shaderstat.stats.chip.VendorFigures;
import shaderstat.stats.rule.RuleFirings;

/** The shape that docs/merge-requests.md describes. */
final class JsonFormat {
    /** Rises when a field is removed or changes its meaning, and not when one is added. */
    private static final int VERSION = 1;

    private JsonFormat() {}

    static void write(List<Comparison> comparisons, Layout layout, Writer out) throws IOException {
        ObjectNode json = ReportJson.MAPPER
                .createObjectNode()
                .put("version", VERSION)
                .put("passed", comparisons.stream().allMatch(each -> each.verdict()
                        .passed()))
                .put(
                        "compared",
                        comparisons.stream()
                                .mapToInt(each -> each.diff().compared())
                                .sum())
                .put(
                        "affected",
                        comparisons.stream()
                                .mapToInt(each -> each.diff().affected())
                                .sum());
        ObjectNode overall = json.putObject("totals");
        Map<String, Totals> sums = new LinkedHashMap<>();
        for (Comparison comparison : comparisons) {
            for (StatisticDiff statistic : comparison.diff().statistics()) {
                sums.computeIfAbsent(statistic.name(), name -> new Totals(statistic.direction()))
                        .add(statistic.total());
            }
            ObjectNode gpu = gpu(json.withArrayProperty("gpus").addObject(), comparison);
            if (layout.lists().containsKey(Layout.Listing.AFFECTED_SHADERS)) {
                shaders(gpu.putObject("shaders"), comparison.diff());
            }
        }
        sums.forEach((name, sum) -> totals(overall.putObject(name), sum));
        print(json, out);
    }

    /** Indented, and ended by a line break. */
    static void print(Object json, Writer out) throws IOException {
        Separators separators =
                Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
        ReportJson.MAPPER
                .writer(new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n")))
                .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .writeValue(out, json);
        out.append('\n').flush();
    }

    private static ObjectNode gpu(ObjectNode json, Comparison comparison) {
        Diff diff = comparison.diff();
        json.put("gpu", comparison.gpu());
        run(json.putObject("before"), diff.before().info());
        run(json.putObject("after"), diff.after().info());
        json.put("passed", comparison.verdict().passed())
                .put("compared", diff.compared())
                .put("affected", diff.affected());
        json.put("estimated", Estimates.in(diff));
        diff.notices().forEach(json.putArray("notices")::add);
        blame(json.putObject("blame"), comparison.blame());
        verdict(json, comparison.verdict());
        uncompared(json, diff.uncompared());
        ArrayNode renamed = json.putArray("renamed");
        for (Counterparts each : diff.renamed()) {
            renamed.addObject()
                    .put("before", each.before().name())
                    .put("after", each.after().name());
        }
        List<RuleFirings> firings =
                RuleFirings.of(diff.after().info(), diff.after().table());
        if (!firings.isEmpty()) {
            firings.forEach(json.putArray("rules")::addPOJO);
        }
        ObjectNode totals = json.putObject("totals");
        diff.statistics().forEach(statistic -> statistic(totals.putObject(statistic.name()), statistic));
        ObjectNode figures = json.putObject("vendorFigures");
        for (Statistic figure : VendorFigures.ALL) {
            StatisticDiff statistic = diff.find(figure.name());
            if (statistic != null) {
                totals(figures.putObject(figure.name()), statistic.total());
            }
        }
        ObjectNode apps = json.putObject("apps");
        diff.apps().forEach(app -> app(apps.putObject(app.name()), app, diff));
        return json;
    }

    private static void blame(ObjectNode json, Blame blame) {
        ArrayNode lines = json.putArray("lines");
        for (BlamedLines each : blame.lines()) {
            ObjectNode costs = lines.addObject()
                    .put("file", each.edit().file())
                    .put("path", each.edit().path())
                    .put("first", each.edit().first())
                    .put("last", each.edit().last())
                    .put("shaders", each.shaders())
                    .put("losingOccupancy", each.losingOccupancy())
                    .put("worstShader", each.worstShader())
                    .putObject("costs");
            each.costs().forEach(cost -> costs.putRawValue(cost.statistic(), ReportJson.number(cost.delta())));
        }
        blame.notes().forEach(json.putArray("notes")::add);
    }

    private static void run(ObjectNode json, RunInfo run) {
        json.put("name", AbsolutePaths.shorten(run.name()))
                .put("backend", run.backend())
                .put("gpu", run.gpu())
                .put("revision", AbsolutePaths.shorten(run.compiler().revision()))
                .put("build", run.compiler().build())
                .put("commit", run.origin().commit())
                .put("device", run.compiler().settings().getOrDefault(RunInfo.Compiler.DEVICE, ""))
                .put("shim", run.compiler().settings().containsKey(RunInfo.Compiler.SHIM));
    }

    private static void verdict(ObjectNode json, Verdict verdict) {
        ArrayNode gates = json.putArray("gates");
        for (GateResult gate : verdict.gates()) {
            ArrayNode shaders = gates.addObject()
                    .put("rule", gate.rule())
                    .put("passed", gate.passed())
                    .put("finding", gate.finding())
                    .put("shaderCount", gate.offenderCount())
                    .putArray("shaders");
            gate.offenders()
                    .forEach(each ->
                            shaders.addObject().put("name", each.shader()).put("detail", each.detail()));
        }
        json.set("unmeasured", ReportJson.MAPPER.valueToTree(verdict.unmeasured()));
        ArrayNode accepted = json.putArray("accepted");
        for (Verdict.Accepted each : verdict.accepted()) {
            accepted.addObject()
                    .put("shaders", each.shaders())
                    .put("reason", each.reason())
                    .put("count", each.count());
        }
    }

    private static void uncompared(ObjectNode json, Uncompared uncompared) {
        uncompared.onlyBefore().stream().map(Row::name).forEach(json.putArray("onlyBefore")::add);
        uncompared.onlyAfter().stream().map(Row::name).forEach(json.putArray("onlyAfter")::add);
        failures(json.putArray("newlyFailing"), uncompared.newlyFailing());
        failures(json.putArray("newlyCompiling"), uncompared.fixed());
        json.put("failingInBoth", uncompared.failingInBoth().size());
        ArrayNode failing = json.putArray("stillFailing");
        uncompared.failingInBoth().forEach(each -> failure(failing, each.after().name(), each.after()));
    }

    private static void failures(ArrayNode json, List<Uncompared.Failure> failures) {
        failures.forEach(each -> failure(json, each.compiled().name(), each.failed()));
    }

    private static void failure(ArrayNode json, String name, Row failed) {
        json.addObject()
                .put("name", name)
                .put("status", failed.status().label())
                .put("reason", failed.note());
    }

    private static void statistic(ObjectNode json, StatisticDiff statistic) {
        json.put("better", statistic.direction().name().toLowerCase(Locale.ROOT));
        totals(json, statistic.total());
        json.putRawValue("geometricMeanPercent", ReportJson.number(statistic.geometricMeanPercent()));
        change(json.putObject("affected"), statistic.total().affected());
    }

    private static void app(ObjectNode json, App app, Diff diff) {
        ObjectNode totals = json.put("compared", app.compared())
                .put("affected", app.affected())
                .putObject("totals");
        for (StatisticDiff statistic : diff.statistics()) {
            if (statistic.in(app).anyChanged()) {
                totals(totals.putObject(statistic.name()), statistic.in(app));
            }
        }
    }

    private static void shaders(ObjectNode json, Diff diff) {
        List<StatisticDiff> changed = diff.changedStatistics();
        for (int pair : diff.affectedPairs()) {
            ObjectNode shader = json.putObject(diff.name(pair));
            for (StatisticDiff statistic : changed) {
                if (statistic.changed(pair)) {
                    Change change = statistic.of(pair);
                    shader.putArray(statistic.name())
                            .addRawValue(ReportJson.number(change.before()))
                            .addRawValue(ReportJson.number(change.after()));
                }
            }
        }
    }

    private static void totals(ObjectNode json, Totals totals) {
        change(json, totals.all()).put("helped", totals.helped()).put("hurt", totals.hurt());
    }

    private static ObjectNode change(ObjectNode json, Change change) {
        return json.putRawValue("before", ReportJson.number(change.before()))
                .putRawValue("after", ReportJson.number(change.after()))
                .putRawValue("percent", ReportJson.number(change.percent()));
    }
}
