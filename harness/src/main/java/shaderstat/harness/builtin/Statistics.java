package shaderstat.harness.builtin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.harness.backend.Condition;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.ir.Shader;
import shaderstat.passes.OptionRange;
import shaderstat.passes.PassContext;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.manager.SharedPasses;
import shaderstat.passes.measure.Figure;
import shaderstat.passes.measure.Measurer;
import shaderstat.passes.measure.flat.FlatShader;
import shaderstat.passes.unroll.UnrollTally;
import shaderstat.reports.diff.Selection;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Statistic;
import shaderstat.stats.chip.VendorFigures;
import shaderstat.stats.rule.RuleFirings;

/** Gathers the built-in compiler's statistics into a row. */
public final class Statistics implements SharedPasses.Finisher<Outcome> {
    private static final List<Executable.Field> FIELDS = Arrays.stream(Figure.values())
            .map(figure -> new Executable.Field(figure.statistic(), false))
            .toList();

    Statistics() {}

    /** The statistic that a user means, which must be one of ours and have a total. */
    public static void requireSummable(String typed, Catalogue catalogue) {
        List<Statistic> all = new ArrayList<>(VendorFigures.ALL);
        FIELDS.forEach(field -> all.add(catalogue.statistic(field.statistic())));
        all.removeIf(statistic -> statistic.kind() != Statistic.Kind.MEASURE);
        if (all.stream().anyMatch(statistic -> Selection.names(typed, statistic))) {
            return;
        }
        List<String> names = all.stream().map(Statistic::name).toList();
        throw new InputException("the built-in compiler has no statistic '" + typed + "'", typed, names);
    }

    /** The row of a shader as it stands, with what the passes have decided so far. */
    public static Executable measure(Shader shader, PassContext context) {
        return measure(FlatShader.of(shader), context);
    }

    private static Executable measure(FlatShader shader, PassContext context) {
        UnrollTally tally = UnrollTally.of(context.decisions());
        StringBuilder note = new StringBuilder(tally.costs().isEmpty() ? "" : "loop costs:");
        for (long cost : tally.costs()) {
            note.append(' ').append(cost);
        }
        String text = note.toString();
        for (RewriteRule rule : context.rules().added()) {
            Integer times = context.firings().get(rule);
            text = times == null ? text : RuleFirings.noted(text, rule.text(), times);
        }
        long[] values = Measurer.measure(shader, context.gpu(), tally).values();
        return new Executable(Executable.SAME_STAGE, text, FIELDS, values);
    }

    @Override
    public Outcome finished(Shader shader, PassContext context) {
        return finished(FlatShader.of(shader), context);
    }

    Outcome finished(FlatShader shader, PassContext context) {
        return Outcome.ok(List.of(measure(shader, context))).under(conditions(context));
    }

    @Override
    public Outcome failed(RuntimeException cause, PassContext context) {
        return Outcome.of(cause).under(conditions(context));
    }

    private static List<Condition> conditions(PassContext context) {
        List<Condition> conditions = new ArrayList<>();
        for (OptionRange range : context.consulted()) {
            conditions.add(new Condition(range.option().name(), range.min(), range.max()));
        }
        return conditions;
    }
}
