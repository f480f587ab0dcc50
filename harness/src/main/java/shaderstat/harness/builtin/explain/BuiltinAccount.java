package shaderstat.harness.builtin.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.harness.builtin.explain.DecisionHistory.LoopHistory;
import shaderstat.passes.unroll.LoopFacts;
import shaderstat.reports.Explanation.Listing;
import shaderstat.stats.TextTable;

/** The story of one compile by the built-in compiler. */
public final class BuiltinAccount {
    private BuiltinAccount() {}

    static List<Listing> of(Trace trace, List<String> statistics, boolean withIr) {
        List<Listing> sections = new ArrayList<>();
        if (trace.failure() == null) {
            sections.add(Listing.plain("Loops", orNone(loops(trace.decisions().loops()))));
            sections.add(
                    Listing.plain("Offsets", orNone(offsets(trace.decisions().offsets()))));
            sections.add(Listing.plain("Occupancy", List.of(trace.occupancy())));
            sections.add(Listing.plain("Other decisions", trace.decisions().others()));
        }
        if (!trace.steps().isEmpty()) {
            sections.add(Listing.plain(
                    "Statistics after each pass that changed the shader", passes(trace.steps(), statistics)));
        }
        if (withIr) {
            sections.add(Listing.plain("Final IR", trace.ir().lines().toList()));
            sections.add(Listing.plain(
                    "The model's machine code", trace.machineCode().lines().toList()));
        }
        return sections;
    }

    private static List<String> orNone(List<String> lines) {
        return lines.isEmpty() ? List.of("none") : lines;
    }

    private static List<String> loops(List<LoopHistory> loops) {
        List<String> lines = new ArrayList<>();
        for (LoopHistory loop : loops) {
            lines.add(loop.title);
            LoopFacts facts = loop.facts;
            if (facts != null) {
                orNone(facts.inductionVariables()).forEach(each -> lines.add("  induction variable: " + each));
                lines.add("  trip count: " + facts.count().describe());
                lines.add("  instr_cost: " + facts.instrCost());
            }
            loop.verdicts.forEach(verdict -> lines.add("  " + verdict));
        }
        return lines;
    }

    private static List<String> offsets(Map<String, List<String>> offsets) {
        List<String> lines = new ArrayList<>();
        offsets.forEach((access, verdicts) -> verdicts.forEach(verdict -> lines.add(access + ": " + verdict)));
        return lines;
    }

    /** A statistic that is 0 throughout is left out, to keep the table narrow. */
    private static List<String> passes(List<Trace.Step> steps, List<String> statistics) {
        List<String> shown = statistics.stream()
                .filter(name ->
                        steps.stream().anyMatch(step -> step.statistics().getOrDefault(name, 0L) != 0))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("Pass", shown));
        for (Trace.Step step : steps) {
            List<String> figures = shown.stream()
                    .map(name -> String.valueOf(step.statistics().get(name)))
                    .toList();
            rows.add(row(step.label(), figures));
        }
        return TextTable.of(rows).lines().toList();
    }

    private static List<String> row(String first, List<String> rest) {
        List<String> cells = new ArrayList<>(List.of(first));
        cells.addAll(rest);
        return cells;
    }
}
