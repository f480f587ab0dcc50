package shaderstat.reports.trend;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.trend.Trend.ShaderStep;

/**
 * A step for the worse that has not been won back: in one statistic of a total, an app or a shader.
 *
 * @param from the last night before it on which its worst shader was measured
 * @param app null for a total
 * @param remainder the step with only what is left of it
 * @param worst the shaders that lost most
 */
public record Finding(
        Extent extent,
        int from,
        int night,
        TrackedStatistic statistic,
        @Nullable String app,
        Change step,
        Change remainder,
        Harm harm,
        List<ShaderStep> worst) {
    public enum Extent {
        TOTAL,
        APP,
        SHADER
    }

    /** Those of the totals, then those of the apps, and then each shader's most harmful of each night. */
    public static List<Finding> openIn(History history) {
        List<Finding> findings = new ArrayList<>();
        addOf(history.total(), history, findings);
        for (ShaderGroup app : history.apps()) {
            if (app.counts(history.newest()).shaders > 0) {
                addOf(app, history, findings);
            }
        }
        for (ShaderHistory shader : history.shaders()) {
            if (shader.isPresent()) {
                findings.addAll(of(shader, history));
            }
        }
        return findings;
    }

    private static void addOf(ShaderGroup group, History history, List<Finding> findings) {
        for (int i = 0; i < group.trends().size(); i++) {
            Trend trend = group.trends().get(i);
            for (OpenStep step : trend.open()) {
                Trend.Hurt hurt = trend.hurt(step.night);
                List<ShaderStep> worst = hurt.worst().stream()
                        .filter(each -> each.shader().isPresent())
                        .toList();
                // Removing a shader moves no line, but a step is over when all the shaders that made it are gone.
                if (!worst.isEmpty() || hurt.count() > hurt.worst().size()) {
                    findings.add(new Finding(
                            group.app() == null ? Extent.TOTAL : Extent.APP,
                            worst.isEmpty() ? step.from : worst.get(0).from(),
                            step.night,
                            trend.statistic(),
                            group.app(),
                            step.change,
                            step.remainder(),
                            Harm.of(step, history.total().trends().get(i)),
                            worst));
                }
            }
        }
    }

    private static List<Finding> of(ShaderHistory shader, History history) {
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < history.statistics().size(); i++) {
            for (OpenStep step = shader.openSteps(i); step != null; step = step.older) {
                int place = 0;
                while (place < findings.size() && findings.get(place).night != step.night) {
                    place++;
                }
                Harm harm = Harm.of(step, history.total().trends().get(i));
                if (step.isOpen(History.SHADER_PERCENT)
                        && (place == findings.size() || harm.compareTo(findings.get(place).harm) > 0)) {
                    findings.subList(place, Math.min(place + 1, findings.size()))
                            .clear();
                    findings.add(new Finding(
                            Extent.SHADER,
                            step.from,
                            step.night,
                            history.statistics().get(i),
                            shader.identity().app(),
                            step.change,
                            step.remainder(),
                            harm,
                            List.of(new ShaderStep(shader, step.from, step.change))));
                }
            }
        }
        return findings;
    }
}
