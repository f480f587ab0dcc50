package shaderstat.passes.unroll;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Loop;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.Cloner;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.loop.LoopAnalysis;
import shaderstat.passes.loop.LowerContinues;

/**
 * Puts each loop to {@link UnrollPolicy}, inner ones first, and carries out its decision. A loop in which something has
 * just been unrolled waits for the next run, so that it is costed after the copies have been simplified.
 */
public final class UnrollLoops implements Pass {
    public static final String NAME = "unroll";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String summary() {
        return "Unrolls loops whose trip count is exact, bounded or can be guessed";
    }

    @Override
    public List<Option> options() {
        return UnrollOptions.ALL;
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        context.decisions().dropRefusals(LoopDecision.class);
        Walk walk = new Walk(shader, context);
        walk.visit(shader.body());
        return walk.changes > 0;
    }

    private static final class Walk {
        private final Shader shader;
        private final PassContext context;
        private final UnrollPolicy policy;
        private @Nullable Cloner cloner;
        private long growth;
        private int loopsSeen;
        private int changes;

        Walk(Shader shader, PassContext context) {
            this.shader = shader;
            this.context = context;
            this.policy = new UnrollPolicy(shader, context);
        }

        void visit(Region region) {
            for (Construct node = region.first().nextConstruct(); node != null; ) {
                if (node instanceof If branch) {
                    visit(branch.thenRegion());
                    visit(branch.elseRegion());
                    node = branch.after().nextConstruct();
                } else {
                    node = visit((Loop) node).nextConstruct();
                }
            }
        }

        /** Returns the block in which what followed the loop starts. */
        private Block visit(Loop loop) {
            if (loopsSeen == 0) {
                growth = UnrollTally.of(context.decisions()).growth();
            }
            int loopsBefore = ++loopsSeen;
            int changesBefore = changes;
            visit(loop.body());
            Region construct = loop.continueConstruct();
            if (construct != null) {
                visit(construct);
            }
            if (changes > changesBefore) {
                return loop.after();
            }
            if (construct != null && !LowerContinues.continuesEarly(loop)) {
                LowerContinues.inlineConstruct(shader, loop);
                changes++;
            }
            LoopAnalysis analysis = new LoopAnalysis(loop, loopsSeen > loopsBefore);
            UnrollDecision decision = policy.decide(analysis, growth);
            LoopFacts facts = context.decisions().isDetailed() ? LoopFacts.of(shader, analysis, context) : null;
            context.decisions().add(new LoopDecision(loop.origin(), decision, facts));
            if (!(decision instanceof UnrollDecision.Unroll unroll)) {
                return loop.after();
            }
            growth += unroll.growth();
            changes++;
            if (cloner == null) {
                // Its table is as large as the shader. One serves the whole run, which never copies a copy.
                cloner = new Cloner(shader);
            }
            return new Unroller(shader, cloner, analysis).unroll();
        }
    }
}
