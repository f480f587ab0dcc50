package shaderstat.reports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Overview;
import shaderstat.reports.diff.Permutations;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.diff.Sizes;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;

/**
 * Everything that a report says of one GPU.
 *
 * @param explanations by the name of the shader, for any of the {@link #examples}; only the HTML report shows them
 */
public record Comparison(Diff diff, Verdict verdict, Blame blame, Map<String, Explanation> explanations) {
    public static Comparison of(Diff diff, Gates gates) {
        return new Comparison(diff, gates.judge(diff), Blame.NONE, Map.of());
    }

    public Comparison withExplanations(Map<String, Explanation> byShader) {
        return new Comparison(diff, verdict, blame, byShader);
    }

    public Comparison withBlame(Blame found) {
        return new Comparison(diff, verdict, found, explanations);
    }

    /** What the figures are of, where that is not a real compiler and the whole of both runs. */
    public List<String> caveats() {
        List<String> caveats = new ArrayList<>(Estimates.in(diff) ? List.of(Estimates.NOTE) : List.of());
        Selection chosen = diff.selection();
        StringJoiner narrowed = new StringJoiner("; ", "This report is narrowed to ", ".").setEmptyValue("");
        Stream.of(
                        Map.entry("apps", chosen.apps()),
                        Map.entry("stages", chosen.stages()),
                        Map.entry("statistics", chosen.statistics()))
                .filter(kind -> !kind.getValue().isEmpty())
                .forEach(kind -> narrowed.add("the " + kind.getKey() + " " + String.join(", ", kind.getValue())));
        if (narrowed.length() > 0) {
            caveats.add(narrowed.toString());
        }
        return caveats;
    }

    /** All that a reader should know before trusting the figures. */
    public List<String> notices() {
        return Stream.concat(diff.notices().stream(), caveats().stream()).toList();
    }

    /** The GPU as the runs name it; empty where neither does, as in statistics files. */
    public String gpu() {
        RunInfo before = diff.before().info();
        RunInfo after = diff.after().info();
        if (before.gpu().isEmpty() || before.gpu().equals(after.gpu())) {
            return after.compiler().gpuAsTyped();
        }
        return before.compiler().gpuAsTyped()
                + (after.gpu().isEmpty() ? "" : " to " + after.compiler().gpuAsTyped());
    }

    /** The statistic of the first failed gate that has one. */
    public @Nullable StatisticDiff failedStatistic() {
        return verdict.failures().stream()
                .filter(gate -> !gate.statistic().isEmpty())
                .findFirst()
                .map(gate -> diff.find(gate.statistic()))
                .orElse(null);
    }

    /** The statistic to lead with: that of the first failed gate, or else Instrs, or else the first that changed. */
    public @Nullable StatisticDiff focus() {
        if (failedStatistic() != null) {
            return failedStatistic();
        }
        List<StatisticDiff> changed = diff.changedStatistics();
        StatisticDiff instructions = diff.find("Instrs");
        if (instructions != null && changed.contains(instructions)) {
            return instructions;
        }
        return changed.stream()
                .filter(StatisticDiff::isJudged)
                .findFirst()
                .orElse(changed.isEmpty() ? null : changed.get(0));
    }

    /** The shaders most worth reading, each once. */
    public List<Example> examples() {
        return Example.choose(this);
    }

    /** The first files of one kind. The smallest are those hurt where any are, since a regression needs reading most. */
    public List<Permutations> ranked(Example.Kind kind, int limit) {
        StatisticDiff focus = focus();
        if (kind == Example.Kind.SMALLEST) {
            Sizes sizes = new Sizes(diff);
            int[] pairs =
                    focus == null ? diff.affectedPairs() : focus.total().hurt() > 0 ? focus.hurt() : focus.helped();
            return Permutations.top(diff, pairs, pair -> -sizes.of(pair), limit);
        }
        if (focus == null || !focus.isJudged()) {
            return List.of();
        }
        return Permutations.top(
                diff, kind == Example.Kind.BEST ? focus.helped() : focus.hurt(), focus::relativeSize, limit);
    }

    /** The apps with an affected shader, those that moved furthest in the {@link #focus} first. */
    public List<App> affectedApps() {
        StatisticDiff focus = focus();
        return diff.apps().stream()
                .filter(app -> app.affected() > 0)
                .sorted(Comparator.comparingDouble(
                        app -> focus == null ? 0 : -Math.abs(focus.in(app).all().percent())))
                .toList();
    }

    /** The verdict in a few words. */
    public String headline() {
        if (!verdict.passed() && !verdict.gated()) {
            return "Failed: " + verdict.failures().get(0).finding();
        }
        if (!verdict.passed()) {
            return "Failed " + verdict.failures().size() + " of "
                    + Figures.count(verdict.gates().size(), "gate");
        }
        if (verdict.gated()) {
            return "Passed " + Figures.count(verdict.gates().size(), "gate");
        }
        return outcome();
    }

    /** What the change did, whatever the gates make of it. */
    public String outcome() {
        if (diff.affected() == 0) {
            return diff.uncompared().differs() ? "No changes in the shaders compared" : "No changes";
        }
        return diff.changedStatistics().isEmpty()
                ? "Code changed, and no statistic moved"
                : Overview.of(diff).sentence();
    }

    /** How many shaders were affected, and how many could not be compared. */
    public String counts() {
        return Figures.grouped(diff.affected()) + " of " + Figures.count(diff.compared(), "shader") + " affected ("
                + Figures.share(diff.affected(), diff.compared()) + "); "
                + diff.uncompared().counts();
    }
}
