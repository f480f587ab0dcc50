package shaderstat.passes.unroll;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Loop;
import shaderstat.ir.Shader;
import shaderstat.passes.PassContext;
import shaderstat.passes.loop.InductionVariable;
import shaderstat.passes.loop.LoopAnalysis;
import shaderstat.passes.loop.LoopProfile;
import shaderstat.passes.loop.TripCount;

/** What analysis knows of a loop, in a form that outlasts it, for a person to read. */
public record LoopFacts(List<String> inductionVariables, TripCount count, long instrCost) {
    /** For a loop that has not been put to the policy. */
    public static LoopFacts of(Shader shader, Loop loop, PassContext context) {
        return of(shader, new LoopAnalysis(loop, false), context);
    }

    static LoopFacts of(Shader shader, LoopAnalysis analysis, PassContext context) {
        List<String> variables = new ArrayList<>();
        for (InductionVariable variable : analysis.variables()) {
            variables.add(variable.describe());
        }
        LoopProfile profile = new LoopProfile(shader, analysis, context.gpu().lowering());
        TripCount count = analysis.count();
        if (analysis.loop().isInverted() && count.isCertain()) {
            count = new TripCount(count.kind(), count.trips() + 1, count.why());
        }
        return new LoopFacts(variables, count, UnrollPolicy.cost(profile, context));
    }
}
