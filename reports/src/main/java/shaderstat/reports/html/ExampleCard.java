package shaderstat.reports.html;

import java.util.List;
import java.util.Locale;
import shaderstat.reports.Comparison;
import shaderstat.reports.Example;
import shaderstat.reports.Explanation;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Tone;

/** One example as the page shows it: a line that opens to its figures, its explanation and its diffs. */
public record ExampleCard(String kind, String name, String change, Tone tone, Table figures, Explanation explanation) {
    static ExampleCard of(Comparison comparison, Example example) {
        String name = example.shader().name();
        String summary = "only its code changed";
        Tone tone = Tone.MUTED;
        StatisticDiff statistic = example.statistic();
        if (statistic != null && statistic.of(example.pair()).isKnown()) {
            Change change = statistic.of(example.pair());
            summary = statistic.name() + " " + change.caption();
            tone = Tone.of(change.outcome(statistic.direction()));
        }
        return new ExampleCard(
                example.kind().name().toLowerCase(Locale.ROOT),
                name,
                summary,
                tone,
                ReportTables.shader(comparison.diff(), example.pair()),
                comparison.explanations().getOrDefault(name, new Explanation(List.of(), List.of())));
    }
}
