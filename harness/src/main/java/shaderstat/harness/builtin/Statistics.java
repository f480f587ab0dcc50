package shaderstat.harness.builtin;

import java.util.ArrayList;
import java.util.List;
import shaderstat.harness.backend.Condition;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.ir.Shader;
import shaderstat.passes.OptionRange;
import shaderstat.passes.PassContext;
import shaderstat.passes.loop.InstrCost;
import shaderstat.passes.manager.SharedPasses;
import shaderstat.passes.measure.Measurement;
import shaderstat.passes.measure.Measurer;
import shaderstat.passes.unroll.UnrollTally;
import shaderstat.reports.diff.Selection;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Statistic;

/** Gathers the built-in compiler's statistics into a row. */
public final class Statistics implements SharedPasses.Finisher<Outcome> {
    /** In the order of the values in {@link #measure}. */
    private static final List<Executable.Field> FIELDS = fields(
            "Instrs",
            "IrInstrs",
            "InstrCost",
            "Loops",
            "LoopsUnrolled",
            "LoopCost",
            "Branches",
            "VALU",
            "SALU",
            "VMEM",
            "SMEM",
            "CodeSize",
            "VGPRs",
            "SGPRs",
            "SpillVGPRs",
            "LDS",
            "Scratch",
            "Latency",
            "MaxWaves",
            "Hash");

    Statistics() {}

    /** The statistic that a user means, which must be one of ours and have a total. */
    public static Statistic summable(String typed, Catalogue catalogue) {
        List<String> names = new ArrayList<>();
        for (Executable.Field field : FIELDS) {
            Statistic statistic = catalogue.statistic(field.statistic());
            if (statistic.kind() == Statistic.Kind.MEASURE) {
                if (Selection.names(typed, statistic)) {
                    return statistic;
                }
                names.add(statistic.name());
            }
        }
        throw new InputException("the built-in compiler has no statistic '" + typed + "'", typed, names);
    }

    /** The row of a shader as it stands, with what the passes have decided so far. */
    public static Executable measure(Shader shader, PassContext context) {
        Measurement measured = Measurer.measure(shader, context.gpu());
        UnrollTally tally = UnrollTally.of(context.decisions());
        long loopCost = 0;
        StringBuilder note = new StringBuilder(tally.costs().isEmpty() ? "" : "loop costs:");
        for (long cost : tally.costs()) {
            loopCost += cost;
            note.append(' ').append(cost);
        }
        long[] values = {
            measured.instrs(),
            measured.irInstrs(),
            InstrCost.of(shader, context.gpu()),
            measured.loops(),
            tally.unrolled(),
            loopCost,
            measured.branches(),
            measured.valu(),
            measured.salu(),
            measured.vmem(),
            measured.smem(),
            measured.codeSize(),
            measured.vgprs(),
            measured.sgprs(),
            measured.spillVgprs(),
            measured.lds(),
            measured.scratch(),
            measured.latency(),
            measured.occupancy().maxWaves(),
            measured.hash()
        };
        return new Executable(Executable.SAME_STAGE, note.toString(), FIELDS, values);
    }

    @Override
    public Outcome finished(Shader shader, PassContext context) {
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

    private static List<Executable.Field> fields(String... names) {
        List<Executable.Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(new Executable.Field(name, false));
        }
        return List.copyOf(fields);
    }
}
