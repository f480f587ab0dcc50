package shaderstat.reports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.Sizes;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;

/**
 * Everything that a report says of one GPU.
 *
 * @param explanations by the name of the shader, for any of the {@link #examples}; only the HTML report shows them
 */
public record Comparison(Diff diff, Verdict verdict, Map<String, Explanation> explanations) {
    private static final int EXAMPLES_OF_A_KIND = 3;

    public static Comparison of(Diff diff, Gates gates) {
        return new Comparison(diff, gates.judge(diff), Map.of());
    }

    public Comparison withExplanations(Map<String, Explanation> byShader) {
        return new Comparison(diff, verdict, byShader);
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

    /** The statistic to lead with: that of the first failed gate, or else Instrs, or else the first that changed. */
    public @Nullable StatisticDiff focus() {
        for (GateResult gate : verdict.failures()) {
            if (!gate.statistic().isEmpty()) {
                return diff.find(gate.statistic());
            }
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

    /** The shaders most worth reading, each once: the worst and the best in the {@link #focus}, then the smallest. */
    public List<Example> examples() {
        Map<Integer, Example> chosen = new LinkedHashMap<>();
        for (Example.Kind kind : Example.Kind.values()) {
            int wanted = chosen.size() + EXAMPLES_OF_A_KIND;
            for (int pair : ranked(kind, wanted)) {
                if (chosen.size() < wanted) {
                    chosen.putIfAbsent(pair, new Example(kind, pair, diff.afterRow(pair)));
                }
            }
        }
        return new ArrayList<>(chosen.values());
    }

    /** The first pairs of one kind. The smallest are those hurt where any are, since a regression needs reading most. */
    public int[] ranked(Example.Kind kind, int limit) {
        StatisticDiff focus = focus();
        if (kind == Example.Kind.SMALLEST) {
            Sizes sizes = new Sizes(diff);
            int[] pairs =
                    focus == null ? diff.affectedPairs() : focus.total().hurt() > 0 ? focus.hurt() : focus.helped();
            return Ranking.top(pairs, pair -> -sizes.of(pair), limit);
        }
        if (focus == null || !focus.isJudged()) {
            return new int[0];
        }
        return Ranking.top(kind == Example.Kind.WORST ? focus.hurt() : focus.helped(), focus::relativeSize, limit);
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
        if (diff.affected() == 0) {
            return diff.uncompared().differs() ? "No changes in the shaders compared" : "No changes";
        }
        if (diff.changedStatistics().isEmpty()) {
            return "Code changed, and no statistic moved";
        }
        int better = totalsThatGot(Movement.BETTER);
        int worse = totalsThatGot(Movement.WORSE);
        return Figures.count(better, "total") + " better, " + worse + " worse";
    }

    private int totalsThatGot(Movement outcome) {
        return (int) diff.statistics().stream()
                .filter(statistic -> statistic.outcome() == outcome)
                .count();
    }

    /** How many shaders were affected, and how many could not be compared. */
    public String counts() {
        return Figures.grouped(diff.affected()) + " of " + Figures.count(diff.compared(), "shader") + " affected ("
                + Figures.share(diff.affected(), diff.compared()) + "); "
                + diff.uncompared().counts();
    }
}
