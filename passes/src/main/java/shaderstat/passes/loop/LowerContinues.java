package shaderstat.passes.loop;

import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.ControlFlow;
import shaderstat.ir.edit.Demotion;
import shaderstat.ir.edit.JumpLowering;
import shaderstat.ir.edit.Promotion;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** Leaves every loop with one back edge, no {@code continue} and no continue construct. */
public final class LowerContinues implements Pass {
    @Override
    public String name() {
        return "lower-continues";
    }

    @Override
    public String summary() {
        return "Removes continues and puts each continue construct at the end of its loop's body";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        int variables = shader.variableCount();
        boolean changed = lowerWithin(shader, shader.body());
        if (shader.variableCount() > variables) {
            Promotion.run(shader);
        }
        return changed;
    }

    private static boolean lowerWithin(Shader shader, Region region) {
        boolean changed = false;
        for (Construct node = region.first().nextConstruct();
                node != null;
                node = node.after().nextConstruct()) {
            if (node instanceof If branch) {
                changed |= lowerWithin(shader, branch.thenRegion());
                changed |= lowerWithin(shader, branch.elseRegion());
            } else {
                changed |= lower(shader, (Loop) node);
            }
        }
        return changed;
    }

    private static boolean lower(Shader shader, Loop loop) {
        boolean changed = lowerWithin(shader, loop.body());
        Region construct = loop.continueConstruct();
        if (construct == null) {
            return changed;
        }
        lowerWithin(shader, construct);
        if (continuesEarly(loop)) {
            Demotion.phis(shader, construct.first());
            JumpLowering.lower(shader, loop.body(), loop.continues());
        }
        inlineConstruct(shader, loop);
        return true;
    }

    /** Whether the loop has a {@code continue} anywhere but at the very end of its body. */
    public static boolean continuesEarly(Loop loop) {
        Label continues = loop.continues();
        return continues.jumpCount() > (loop.body().last().jump() == continues ? 1 : 0);
    }

    /** Does away with the continue construct of a loop that does not {@linkplain #continuesEarly continue early}. */
    public static void inlineConstruct(Shader shader, Loop loop) {
        Region body = loop.body();
        Region construct = loop.addContinueConstruct();
        // The first edge is the only way in: the trailing continue, or else the end of the body.
        ControlFlow.resolvePhis(construct.first(), 0);
        if (body.last().jump() == loop.continues()) {
            body.last().removeJump();
        }
        if (body.fallsThrough()) {
            construct.moveTail(construct.first(), body);
        } else {
            ControlFlow.deleteTail(shader, construct.first());
        }
        loop.dropContinueConstruct();
    }
}
